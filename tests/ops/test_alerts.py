import re
import subprocess

import yaml

from tests.support.kubernetes.releases import objects, render
from tests.support.needs import ROOT, program
from tests.support.prometheus import HOW_TO_GET, alerts

TESTS = ROOT / "ops/alerts.test.yaml"


def promtool(*arguments):
    command = [program("promtool", HOW_TO_GET), *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.returncode, done.stdout


def test_each_alert_fires_when_it_should_and_not_before():
    status, output = promtool("test", "rules", TESTS)
    assert status == 0, output
    cases = [
        it for test in yaml.safe_load(TESTS.read_text())["tests"] for it in test["alert_rule_test"]
    ]
    seen = {(case["alertname"], bool(case.get("exp_alerts"))) for case in cases}
    assert seen == {(rule["alert"], fires) for rule in alerts() for fires in (True, False)}


def test_each_alert_points_to_its_entry_in_the_runbook():
    entries = re.findall(r"(?m)^## (Sumsift\w+)$", (ROOT / "ops/runbook.md").read_text())
    assert {rule["alert"]: rule["annotations"]["runbook"] for rule in alerts()} == {
        entry: f"ops/runbook.md#{entry.lower()}" for entry in entries
    }


def test_a_release_brings_the_alerts_for_itself_alone(tmp_path):
    def passes(release):
        """Whether that release's rules pass the tests, whose series are those of my-run."""
        values = {"monitoring": {"enabled": True}}
        found = objects(render(tmp_path, ROOT / "jobs/smoke-test.yaml", values, release))
        (tmp_path / "alerts.yaml").write_text(
            yaml.safe_dump(found["PrometheusRule", release]["spec"])
        )
        (tmp_path / TESTS.name).write_text(TESTS.read_text())
        return promtool("test", "rules", tmp_path / TESTS.name)

    assert passes("my-run")[0] == 0
    status, output = passes("another")
    assert status == 1
    assert set(re.findall(r"got:\s*(\S+)", output)) == {"[]"}
