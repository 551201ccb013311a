import json

from hypothesis import given, settings
from hypothesis import strategies as st

from aplomb.rules import AplombError
from aplomb.store import encoding
from tests.tabletop import SAMPLES

STORED = {
    key: text
    for sample in sorted(SAMPLES.glob("stored-v*.json"))
    for key, text in json.loads(sample.read_bytes()).items()
}
ODD = st.sampled_from([None, True, -1, 0, 99, 10**20, 1.5, "", "woin", [], {}, [0]])


def places(value):
    """Each container in a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=settings().max_examples * 5)
@given(st.sampled_from(sorted(STORED)), st.data())
def test_a_record_with_any_one_value_changed_reads_or_gives_our_own_error(key, data):
    whole = json.loads(STORED[key])
    holder, place = data.draw(st.sampled_from(list(places(whole))))
    holder[place] = data.draw(ODD)
    try:
        record = encoding.from_json(key, whole)
    except AplombError:
        return
    assert encoding.read(encoding.key_of(record), encoding.write(record)) == record
