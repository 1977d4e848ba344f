from hub.text.clusters import clusters

TEXTS = [
    "The export has the wrong date format",
    "Export times out on large accounts",
    "Please add a logo to the export",
    "Large accounts: export timed out again",
    "Date format in exports is American",
    "Exporting large accounts is slow",
    "",
]


def test_texts_that_say_the_same_are_grouped_and_labelled():
    found = [(cluster.label, sorted(cluster.members)) for cluster in clusters(TEXTS, "Export")]
    assert found == [("large accounts", [1, 3, 5]), ("date format", [0, 4])]


def test_the_subject_alone_makes_no_cluster():
    assert clusters(["Export is slow", "Export is lovely"], "Export") == []
    assert clusters([]) == []
