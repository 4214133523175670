__version__ = "1.2.0"
MARK = "crosstab report"  # in each page and workbook, so that crosstab knows them again
