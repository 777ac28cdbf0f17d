"""One document to its results."""

from __future__ import annotations

from verify.audit.argument import Argument
from verify.audit.knowledge import load
from verify.audit.notation.page import read_page
from verify.audit.placing import link_span, result_of
from verify.audit.settings import Settings
from verify.audit.warnings import find_warnings
from verify.documents.model import Document
from verify.results import Report


def audit_document(document: Document, settings: Settings, seed: int = 0) -> Report:
    page, knowledge = read_page(document), load(tuple(settings.knowledge))
    argument = Argument(document, page, knowledge, seed)
    links = argument.check()
    results = [result_of(link, document) for link in links if not document.ignores(link_span(link.link))]
    warnings = [*find_warnings(document, page.chains), *argument.directives.warnings]
    return Report("audit", results, [*knowledge.errors, *argument.directives.errors], warnings, argument.faults)
