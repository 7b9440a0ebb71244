import json
import re

import numpy as np

from core.data.ids import Holds, with_new_ids
from core.session import codec
from core.session.stored import Authored


def stored_texts(value):
    """Every text in the file, whether in its JSON or packed into an array."""
    arrays = {}
    stored = codec.encode(value, arrays)
    del stored["dataset"], stored["account"]
    names = set(re.findall(r"arrays/\d+\.npy", text := json.dumps(stored, ensure_ascii=False)))
    return text + " ".join(arrays[name].tobytes().decode() for name in names if arrays[name].dtype == np.uint8)


def test_no_id_of_a_person_or_an_item_is_left_behind_anywhere_in_a_session(full):
    # The made-up people are u0, u1 and so on, and the items i0, i1 and so on.
    authored, old_id = Authored.of(full), re.compile(r"[ui]\d")
    assert len(old_id.findall(stored_texts(authored))) > 100
    renamed = with_new_ids(authored, dict.fromkeys((Holds.PEOPLE, Holds.ITEMS), str.upper))
    assert not old_id.findall(stored_texts(renamed))
