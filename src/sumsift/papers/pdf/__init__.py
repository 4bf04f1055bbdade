"""From the glyphs of a PDF to its running text."""
