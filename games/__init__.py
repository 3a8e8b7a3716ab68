"""What each game is: its rules, cards, formats and turn logic. Plain Python, no Django."""
