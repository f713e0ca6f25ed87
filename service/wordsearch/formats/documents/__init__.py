"""Puzzles in PDFs, workbooks, word processors' files and web pages.

Each format's module turns a file into pages of placed text, and `reading` hands those to `layout`.
Libraries are imported only when a file is read, so that detecting a format stays cheap.
"""
