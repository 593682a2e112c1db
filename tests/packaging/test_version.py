import re

from project_copy import ROOT

import falcon


def test_the_c_header_has_the_version_of_the_package():
    header = (ROOT / "falcon_c/falcon.h").read_text()
    macros = dict(re.findall(r"#define FALCON_VERSION_(\w+) (.+)", header))
    assert "{MAJOR}.{MINOR}.{PATCH}".format(**macros) == falcon.__version__
    assert macros["STRING"] == f'"{falcon.__version__}"'
