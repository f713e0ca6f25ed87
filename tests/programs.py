"""Documents as real programs write them. Files go in and come out by name."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.browser.chromium import launched

LIBREOFFICE = shutil.which("soffice")
NO_LIBREOFFICE = "no LibreOffice (soffice) on PATH"

_AT_ONCE = 100  # LibreOffice silently stops after some 250 files


def saved_by_libreoffice(files, to, *flags):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for each, content in files.items():
            (folder / each).write_bytes(content.encode() if isinstance(content, str) else content)
        command = [LIBREOFFICE, f"-env:UserInstallation={folder.as_uri()}/profile", "--headless"]
        for start in range(0, len(files), _AT_ONCE):
            arguments = [*flags, "--convert-to", to, *list(files)[start : start + _AT_ONCE]]
            subprocess.run([*command, *arguments], cwd=folder, check=True, capture_output=True)
        saved = [(folder / each).with_suffix(f".{to}") for each in files]
        return {path.name: path.read_bytes() for path in saved}


def printed_by_chromium(pages):
    """PDFs of web pages, with the browser's own header and footer."""
    margin = {"top": "2cm", "bottom": "2cm", "left": "1cm", "right": "1cm"}
    files = {}
    with launched() as browser:
        tab = browser.new_page()
        for name, html in pages.items():
            tab.set_content(html)
            files[f"{Path(name).stem}.pdf"] = tab.pdf(display_header_footer=True, margin=margin)
    return files
