"""Real programs that write documents."""

import shutil
import subprocess

import pytest

from tests.browser.chromium import CHROMIUM, NO_CHROMIUM, launched


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    """Converts files, given by name, in one start of the program."""
    if not shutil.which("soffice"):
        pytest.skip("no LibreOffice (soffice) on PATH")
    profile = tmp_path_factory.mktemp("libreoffice").as_uri()

    def convert(files, to, *flags):
        folder = tmp_path_factory.mktemp("converted")
        for name, text in files.items():
            (folder / name).write_text(text, "utf-8")
        command = ["soffice", f"-env:UserInstallation={profile}", "--headless", *flags]
        subprocess.run(
            [*command, "--convert-to", to, *files], cwd=folder, check=True, capture_output=True
        )
        return {path.stem: path.read_bytes() for path in folder.glob(f"*.{to}")}

    return convert


@pytest.fixture(scope="session")
def chromium_pdfs():
    """Prints web pages, given by name, with the browser's own header and footer."""
    if not CHROMIUM:
        pytest.skip(NO_CHROMIUM)

    def printed(pages):
        margin = {"top": "2cm", "bottom": "2cm", "left": "1cm", "right": "1cm"}
        files = {}
        with launched() as browser:
            tab = browser.new_page()
            for name, html in pages.items():
                tab.set_content(html)
                files[name] = tab.pdf(display_header_footer=True, margin=margin)
        return files

    return printed
