"""A few messages to train on."""

SPAM = [
    "Win a FREE phone now, click the link to claim your prize",
    "Cheap pills online, free shipping, order now",
    "You have won $5000! Claim your cash prize today",
    "Make money fast from home, free trial, click now",
    "URGENT: claim your free gift card at http://prizes.example/claim",
    "Best casino bonus, win money now, free spins",
    "Cheap loans approved today, click to get cash",
    "Free entry to win a holiday, text WIN to 80082 now",
    "Buy followers cheap, order today at www.boost.example",
    "Final notice: your prize money is waiting, claim now",
]
HAM = [
    "Are we still meeting for lunch tomorrow?",
    "I left the keys on the kitchen table",
    "Thanks for the notes, see you at the meeting",
    "Can you pick up some milk on the way home",
    "The train is late, I will be there at six",
    "Happy birthday! Hope you have a lovely day",
    "I sent the report this morning, let me know what you think",
    "Dinner at our place on Friday?",
    "Sorry I missed your call, I was in a meeting",
    "The kids loved the museum, thanks for the idea",
]
EXAMPLES = [
    example
    for spam, ham in zip(SPAM, HAM, strict=True)
    for example in ((spam, "spam"), (ham, "ham"))
]
NEW_SPAM = "Claim your free cash prize now, click to win money"
NEW_HAM = "See you at the meeting tomorrow, thanks for the report"
