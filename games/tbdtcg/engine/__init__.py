"""TBDTCG's turn logic, board and bot."""
