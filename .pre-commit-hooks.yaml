- id: verify-audit
  name: verify audit
  description: Find wrong steps in the mathematics of documents.
  entry: verify audit
  language: python
  files: '(?i)\.(tex|ltx|latex|rnw|md|markdown|mdx|myst|qmd|rmd|ipynb|rst|wiki|wikitext|mediawiki)$'
  require_serial: true # verify uses every core itself
- id: verify-check
  name: verify check
  description: Check claim files.
  entry: verify check
  language: python
  files: '(^|/)claims/.*\.ya?ml$'
  require_serial: true
