"""Synonyms that people use when they talk about a product. `SYNONYMS` maps stems to stems."""

from hub.text.words import stem

_GROUPS = """
    login signin logon; logout signout; signup register registration enrol; password passcode
    authentication auth; verify confirm validate; permission access privilege; account profile
    settings preferences options configuration config; install setup; update upgrade
    delete remove erase discard; add create insert; edit change modify alter; rename name
    cancel terminate unsubscribe; undo revert restore; reset restart; copy duplicate clone
    search find lookup query; filter sort; save store keep; export download; import upload attach
    sync synchronise synchronize; backup archive; share invite; send submit; receive arrive get
    show display view see; start begin launch open; stop end quit close; enable activate
    disable deactivate; block lock freeze suspend; choose select pick; help support assistance
    notification alert reminder; message chat conversation; email mail inbox; call phone contact
    talk speak chat; comment reply; agent human person representative; user member customer
    photo picture image pic; video clip movie; audio sound voice; music song track; file document
    folder directory; link url; tag label; task todo; calendar schedule agenda; meeting appointment
    chart graph plot; report analytics statistics stats; spreadsheet excel csv; table grid
    theme appearance color colour; dark night; font text; language locale translation
    window dialog popup; toolbar menu; shortcut hotkey keybinding; plugin extension addon
    mobile phone; offline online; location address place; map directions navigation
    pay payment checkout; bill invoice receipt; price cost fee charge; buy purchase order
    subscription plan; refund reimburse; money cash funds; discount coupon promo voucher
    shipping delivery; parcel package shipment; product item; shop store; recommend suggest
    slow lag performance; late delay; fail decline reject; wrong incorrect; error problem issue
    missing lost; privacy private; genuine authentic original real
"""


def _by_stem() -> dict[str, list[str]]:
    others: dict[str, list[str]] = {}
    for group in _GROUPS.replace("\n", ";").split(";"):
        stems = list(dict.fromkeys(map(stem, group.split())))
        for one in stems:
            others.setdefault(one, []).extend(other for other in stems if other != one)
    return others


SYNONYMS = _by_stem()
