"""A command's JSON has one shape, whatever it finds and however it fails."""

import pytest

from tests.projects import write

RESULT = {"trigger", "page", "changed", "candidates", "similar", "citations", "notes"}


@pytest.mark.parametrize(
    ("arguments", "cause", "code"),
    [
        ("show nothing", "no page 'nothing'", "not-found"),
        ("show", "Missing argument", "input"),
        ("list --colour", "No such option", "input"),
        ("graph --format png", "'png' is not one of", "input"),
        ("shw", "Did you mean show", "input"),
    ],
)
def test_every_failure_is_an_object(docs, run, arguments, cause, code):
    failure = run(*arguments.split(), "--json", code=2)
    assert cause in failure["error"]
    assert failure["code"] == code


@pytest.mark.parametrize(
    ("files", "given", "items"),
    [
        ({"one.csv": "text\nIt is slow.\n"}, ["one.csv"], 1),
        ({"two.csv": "text\nIt is slow.\nIt is dear.\n"}, ["two.csv"], 2),
        ({"none.csv": "text\n"}, ["none.csv"], 0),
        ({"mail/a.txt": "It is slow."}, ["mail"], 1),
        ({"a.txt": "It is slow.", "b.txt": "It is dear."}, ["a.txt", "b.txt"], 2),
    ],
)
def test_a_batch_is_a_result_with_results_however_few_it_has(
    project, docs, run, files, given, items
):
    write(project, files)
    batch = run("feedback", *given, "--json")
    assert batch.keys() == {*RESULT, "results"}
    assert len(batch["results"]) == items
    each = {change["path"] for result in batch["results"] for change in result["changed"]}
    assert sorted(change["path"] for change in batch["changed"]) == sorted(each)


def test_one_text_is_a_plain_result(project, docs, run):
    write(project, {"a.txt": "It is slow."})
    assert run("feedback", "a.txt", "--json").keys() == RESULT
    assert run("feedback", "--json", input="It is dear.").keys() == RESULT


def test_notes_on_the_reading_are_in_the_json(project, docs, run):
    write(project, {"a.csv": "text,feature\nIt is slow.,Exports\nIt is dear.,\n"})
    assert any("no such feature" in note for note in run("feedback", "a.csv", "--json")["notes"])
