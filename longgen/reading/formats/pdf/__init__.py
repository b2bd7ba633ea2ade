"""The reader of PDF. A PDF says only where each letter is drawn, so the rest is worked out from positions.

`text_layer` gets a page's spans from PDFium, and `drawings` what is drawn among them. `sight` finds the hidden ones.
`lines` joins the spans, `layout` arranges the lines, and `margins` and `hyphens` look across the pages.
"""
