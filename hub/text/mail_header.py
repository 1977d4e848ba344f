"""Finds who wrote an e-mail from the header lines in its text, as in a paste or a forward."""

import re
from typing import NamedTuple

# The labels that mail programs write, in their users' languages.
_LABELS = {
    "sender": "from|von|de|da|van|od|fra|från|от|от кого|发件人|寄件者|差出人|보낸 ?사람",
    "sent": "date|sent|datum|gesendet|envoyé|fecha|enviad[oa](?: el| em)?|data|inviato|verzonden"
    "|wysłano|skickat|sendt|dato|дата|отправлено|日期|发送时间|送信日時|日付|날짜|보낸 ?날짜",
    "subject": "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|temat|ämne|emne|тема"
    "|主题|主旨|件名|제목",
    "other": "to|b?cc|reply-to|importance|an|à|pour|para|a|aan|do|till|til|кому|收件人|宛先"
    "|받는 ?사람",
}
_NAMED = "|".join(f"(?P<{field}>{labels})" for field, labels in _LABELS.items())
_FIELD = re.compile(rf"(?im)^[> *]*+(?:{_NAMED})\s?[:：]\**(?P<value>.*)")
_LINE = rf"[> *]*+(?:{'|'.join(_LABELS.values())})\s?[:：].*\n"
# Between two lines there may be an empty one, or the rest of a long list of addresses.
_HEADER = re.compile(rf"(?im)^{_LINE}(?:(?:[> ]*\n|[^@\n]*+@.*\n){{0,3}}?{_LINE}){{1,9}}")
_FORWARD_MARK = r"(?:fwd?|wg|tr|rv|enc|i|vb|vs|pd|doorst|转发|転送) ?[:：]"
_MARKS = re.compile(rf"(?i)^(?:(?:{_FORWARD_MARK}|(?:re|aw|sv) ?:) *)+")
_FORWARD_SUBJECT = re.compile(rf"(?i)(?:\[[^\[\]]*\] *)?{_FORWARD_MARK}")
_FORWARD_LINE = re.compile(
    r"(?i)forwarded message|weitergeleitete|message (?:transféré|réexpédié)|mensaje reenviado"
    r"|mensagem encaminhada|messaggio inoltrato|doorgestuurd|пересылаемое|转发|転送"
)
_REPLY_LINE = re.compile(r"(?m)^On .{5,150}\n?.{0,80}wrote:")
_MACHINE = re.compile(r"(?i)(?:no|do[-_.]?not)[-_.]?reply|mailer-daemon|notifications?@")
_ADDRESS = re.compile(r" *[<\[].*")
_QUOTE_MARK = re.compile(r"(?m)^> ?")
_WITHIN = 10_000


class Message(NamedTuple):
    sender: str  # as written, with the address
    sent: str
    subject: str
    text: str

    @property
    def author(self) -> str:
        return _ADDRESS.sub("", self.sender).strip("\"' ") or self.sender.strip("<>")


def pasted_message(text: str) -> Message | None:
    """Return the message, if the text starts with its header."""
    header = _HEADER.match(text, 0, _WITHIN)
    return _message(text, header) if header else None


def forwarded_message(subject: str, text: str) -> Message | None:
    """Return the message that a mail passes on, through any number of forwards.

    A reply that quotes a message passes nothing on. Nor does a mail that shows what a machine
    sent: its own words are the report.
    """
    found = None
    while header := _HEADER.search(text, 0, _WITHIN):
        cover = text[: header.start()]
        last_line = cover.rstrip("> \n").rpartition("\n")[2]
        is_forward = _FORWARD_SUBJECT.match(subject) or _FORWARD_LINE.search(last_line)
        message = _message(text, header) if is_forward and not _REPLY_LINE.search(cover) else None
        if not message or not message.text or is_machine(message.sender):
            break
        found, subject, text = message, message.subject, message.text
    return found


def is_forward_subject(subject: str) -> bool:
    return bool(_FORWARD_SUBJECT.match(subject))


def is_machine(sender: str) -> bool:
    return bool(_MACHINE.search(sender))


def bare_subject(subject: str) -> str:
    """Return the subject without `Re:`, `Fwd:` and the like."""
    return _MARKS.sub("", subject)


def _message(text: str, header: re.Match[str]) -> Message | None:
    fields = dict.fromkeys(_LABELS, "")
    for line in _FIELD.finditer(header[0]):
        field = next(field for field in _LABELS if line[field])
        fields[field] = fields[field] or " ".join(line["value"].split())
    body = text[header.end() :]
    if header[0].startswith(">"):
        body = _QUOTE_MARK.sub("", body)
    message = Message(fields["sender"], fields["sent"], fields["subject"], body.strip())
    # "From: 1 May" and "To: 9 May" are no header.
    is_a_sender = message.sender and ("@" in message.sender or not message.sender[0].isdigit())
    return message if is_a_sender else None
