"""import-linter holds the layers. This finds a circle between any modules, within a layer too."""

import subprocess
import sys
import tomllib
from graphlib import CycleError, TopologicalSorter

import grimp  # import-linter's reader


def circle_among(*packages):
    """An import inside a function counts. One under TYPE_CHECKING doesn't, since it never runs."""
    graph = grimp.build_graph(*packages, exclude_type_checking_imports=True, cache_dir=None)
    try:
        TopologicalSorter({each: graph.find_modules_that_directly_import(each) for each in graph.modules}).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_no_modules_import_each_other_in_a_circle(pytestconfig):
    packages = tomllib.loads(pytestconfig.inipath.read_text(encoding="utf-8"))["tool"]["importlinter"]["root_packages"]
    circle = circle_among(*packages)
    assert not circle, " imports ".join(circle)


def test_a_circle_that_closes_inside_a_function_is_found(tmp_path, monkeypatch):
    (package := tmp_path / "circular").mkdir()
    (package / "__init__.py").touch()
    (package / "hen.py").write_text("import circular.egg")
    (package / "egg.py").write_text("def hatch():\n    import circular.hen")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(circle_among("circular")) == {"circular.hen", "circular.egg"}


def test_a_script_that_imports_only_a_volley_can_open_an_attack(pytestconfig):
    """In a process of its own, since this one has imported everything."""
    script = (
        "import rulebook.feng_shui.actions.volley\n"
        "from rulebook.feng_shui.actions._opening import new_attack\n"
        "print(new_attack('hero').KIND)"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert ran.stdout.strip() == "attack", ran.stderr
