"""The colours of cells, which a terminal, an exported picture and a notebook all share."""
