from datetime import date
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.site.charts.bars import periods, round_scale
from hub.site.charts.flowchart import lay_out
from hub.site.charts.mermaid import Arrow, Flowchart, read_flowchart


def test_a_flowchart_as_people_write_it():
    chart = read_flowchart(
        """graph LR;
        %% a comment
        subgraph back
          a["Web; #quot;app#quot;<br>TS"] --> b(API) & c[(Store)]
        end
        b -.->|reads| c; c --- my-cache:::hot
        a -- asks --> c
        click a call go()"""
    )
    assert chart.sideways
    labels = {"a": 'Web; "app"\nTS', "b": "API", "c": "Store", "my-cache": "my-cache"}
    assert chart.boxes == labels
    assert chart.arrows == [
        Arrow("a", "b"),
        Arrow("a", "c"),
        Arrow("b", "c", "reads", dotted=True),
        Arrow("c", "my-cache", pointed=False),
        Arrow("a", "c", "asks"),
    ]


@pytest.mark.parametrize(
    "source",
    ["", "graph TD", "sequenceDiagram\na->>b: hi", "graph TD\na -->", "graph TD\na ??? b"],
)
def test_what_is_not_understood_is_not_drawn(source):
    assert read_flowchart(source) is None


@given(st.booleans(), st.lists(st.tuples(*[st.sampled_from("abcdefg")] * 2), max_size=14))
def test_boxes_stay_apart_and_inside_whatever_the_cycles(sideways, pairs):
    boxes = {id: id * (1 + 7 * place) for place, id in enumerate("abcdefg")}
    flow = lay_out(Flowchart(sideways, boxes, [Arrow(*pair) for pair in pairs]))
    assert len(flow.curves) == sum(source != target for source, target in pairs)
    for box in flow.boxes:
        assert box.width / 2 <= box.x <= flow.width - box.width / 2
        assert box.height / 2 <= box.y <= flow.height - box.height / 2
    for a, b in combinations(flow.boxes, 2):
        assert 2 * abs(a.x - b.x) > a.width + b.width or 2 * abs(a.y - b.y) > a.height + b.height


def test_arrows_run_downwards():
    boxes = lay_out(read_flowchart("graph TD\nc\nb --> c\na --> b & c")).boxes
    height = {box.lines[0]: box.y for box in boxes}
    assert height["a"] < height["b"] < height["c"]


def test_what_a_cycle_points_to_stands_below_it():
    boxes = lay_out(read_flowchart("graph TD\nleaf\na --> b --> a\nb --> leaf")).boxes
    height = {box.lines[0]: box.y for box in boxes}
    assert height["a"] < height["b"] < height["leaf"]


def test_long_arrows_to_one_box_share_a_lane():
    curves = lay_out(read_flowchart("graph TD\na & b --> c --> d\na & b --> d")).curves
    first, second = (curve.path.split("C") for curve in curves[-2:])
    assert first[0] != second[0]
    assert first[2:] == second[2:]


def test_a_time_axis_has_weeks_or_else_the_latest_months():
    unit, weeks = periods(date(2027, 1, 13), date(2027, 1, 13))
    assert (unit, len(weeks), weeks[-1].label) == ("week", 8, "11 Jan")
    unit, months = periods(date.min, date(2027, 1, 13))
    assert (unit, str(months[0]), str(months[-1])) == ("month", "Feb 2025", "Jan 2027")


def test_scales_end_on_round_numbers():
    assert [round_scale(n) for n in (1, 5, 13, 41, 730)] == [2, 6, 14, 60, 800]
