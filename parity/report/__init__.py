"""A result, drawn for the terminal, the browser, Markdown and JUnit. Nothing here decides anything."""
