"""Handouts on paper. `preview.show_preview` is the way in: preview, print or PDF."""
