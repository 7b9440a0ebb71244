"""From bytes to grids of cells: text, workbooks, JSON and archives."""
