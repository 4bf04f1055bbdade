import re
import runpy

from tests.support.needs import ROOT


def test_the_settings_page_is_up_to_date():
    generator = runpy.run_path(str(ROOT / "docs/generate_settings.py"))
    written = generator["PAGE"].read_text(encoding="utf-8")
    assert written == generator["page"](), "run: python docs/generate_settings.py"


def test_every_link_between_files_leads_somewhere():
    links = [
        page.parent / target
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        for target in re.findall(r"\]\((?!\w+:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
