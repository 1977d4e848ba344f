"""Understanding of text: functions over strings, which know nothing of pages or hubs."""
