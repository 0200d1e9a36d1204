"""Whole pages in a notebook."""

import html


def frame(page: str, title: str) -> str:
    """A frame keeps the page's styles and scripts apart from the notebook's."""
    return (
        f'<div><iframe srcdoc="{html.escape(page)}" title="{html.escape(title)}" '
        'sandbox="allow-scripts" style="width: 100%; height: 640px; border: 0"></iframe></div>'
    )
