"""The commands that `hub --help` leads with, and when to use each."""

FIRST_WEEK = {
    "Check what is written against the code (no hub needed)": {
        "audit": "Which lines of the documents name things that the code has dropped?",
        "review": "What does this branch make wrong, and which decisions govern it?",
    },
    "Set up": {
        "init": "Create a hub in this project.",
        "install": "Connect a coding agent, or GitHub.",
    },
    "Look something up": {
        "search": "You have a word or a name: where does it appear?",
        "ask": "You have a question: what answers it, if anything does?",
        "recall": "You have a plan: was it forbidden, rejected, reverted or done?",
        "why": "You have a file: what governs it, and what shaped it?",
    },
    "Record and browse": {
        "ingest": "Paste feedback or a bug report, or give it an export.",
        "decision": "Record a decision that spans features.",
        "handoff": "Say where the work stands, for whoever comes next.",
        "serve": "Open the hub as a local website.",
    },
}
