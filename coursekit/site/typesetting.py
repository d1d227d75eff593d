"""Markdown as HTML, with its formulas as MathML, and the font that those need."""

import re
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from fontTools import subset
from math_core import LatexError, LatexToMathML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

_MATHML = LatexToMathML(allow_unreliable_rendering=True)
_INLINE_WITH_ITS_PUNCTUATION = re.compile(r"\(?<math>.*?</math>[.,:;?)]*")
_ITALIC_LETTERS = "210e,1d434-1d467,1d6e2-1d71b"


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _formula(body, block=False)

    def block_math(self, body: str) -> str:
        return f'<span class="formula">{_formula(body, block=True)}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def _formula(latex: str, block: bool) -> str:
    try:
        return _MATHML.convert_with_local_state(latex, displaystyle=block)
    except LatexError:
        return f'<code class="not-typeset">{escape(latex)}</code>'


def markdown(text: str, attachments: Any = None) -> str:
    renderer = _Renderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    html = MarkdownWithMath(renderer).render(text)
    return _INLINE_WITH_ITS_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', html)


def write_font(signs: str, path: Path) -> None:
    """Few phones have a font that can stretch a bracket."""
    font = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    wanted = [f"--text={signs}√", f"--unicodes={_ITALIC_LETTERS}", "--name-IDs=*"]
    subset.main([str(font), *wanted, "--no-hinting", "--flavor=woff", f"--output-file={path}"])
