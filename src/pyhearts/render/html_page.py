"""The frame of an HTML page that has no script and needs no other file."""

from html import escape


def html_page(title: str, style: str, language: str, *, header: str, body: str) -> str:
    """`title` is text. `header` follows it as a heading, and like `body` is HTML."""
    return f"""<!DOCTYPE html>
<html lang="{language.replace("_", "-")}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{escape(title)}</h1>
{header}
</header>
{body}
</body>
</html>
"""
