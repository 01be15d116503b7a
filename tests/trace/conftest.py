from xml.sax.saxutils import quoteattr

import pytest


@pytest.fixture
def junit(write):
    """Writes a JUnit file of (classname, name) or (classname, name, inner XML) cases."""

    def write_junit(name, *cases):
        body = "".join(
            f"<testcase classname={quoteattr(place)} name={quoteattr(title)}>{''.join(inner)}</testcase>\n"
            for place, title, *inner in cases
        )
        return write(name, f'<testsuites><testsuite name="all">\n{body}</testsuite></testsuites>\n')

    return write_junit
