"""A report as HTML."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from html import escape
from importlib import resources
from string import Template

from ._explanations import explanation
from ._findings import Findings

_PASSED, _FAILED, _MUTED = "#1a7f37", "#cf222e", "#6e7781"
_LEFT = 'style="text-align:left"'


def _row(name: str, verdict: str, p_value: str, result: str) -> str:
    style = f' style="color:{_FAILED};font-weight:bold"' if verdict == "FAIL" else ""
    cells = "".join(f"<td {_LEFT}>{escape(text)}</td>" for text in (name, verdict, p_value))
    about = f'<small style="color:{_MUTED};font-weight:normal">{escape(explanation(name))}</small>'
    return f"<tr{style}>{cells}<td {_LEFT}>{escape(result)}<br>{about}</td></tr>"


def summary(
    verdict: str, heading: Sequence[str], table: Sequence[Sequence[str]], footing: Sequence[str]
) -> str:
    """The verdict and the table. Styles are inline, as notebooks need them."""
    head = "".join(f"<th {_LEFT}>{name}</th>" for name in table[0])
    body = "\n".join(_row(*row) for row in table[1:])
    colour = _PASSED if verdict.startswith("PASSED") else _FAILED
    return (
        '<div class="tex2jax_ignore mathjax_ignore">\n'
        f'<p><strong style="color:{colour}">{verdict}</strong></p>\n'
        f"<p>{'<br>'.join(map(escape, heading))}</p>\n"
        f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table>\n"
        f"{''.join(f'<p>{escape(line)}</p>' for line in footing)}</div>"
    )


def page(subject: str, table: str, findings: Findings) -> str:
    from ._plots import plots  # only this needs matplotlib

    figures = "\n".join(
        f'<figure><img alt="{escape(plot.title)}" '
        f'src="data:image/png;base64,{base64.b64encode(plot.png).decode()}">'
        f"<figcaption><strong>{escape(plot.title)}.</strong> {escape(plot.caption)}</figcaption>"
        "</figure>"
        for plot in plots(findings)
    )
    template = Template((resources.files(__package__) / "page.html").read_text(encoding="utf-8"))
    return template.substitute(subject=escape(subject), summary=table, figures=figures)
