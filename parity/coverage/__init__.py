"""Which lines of each SDK's agent loop the scenarios reach."""
