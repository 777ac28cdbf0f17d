An exception keeps its constructor's arguments, and callers give it one.:
- '__init__: super().__init__(message) => pass'
