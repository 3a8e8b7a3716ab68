"""TBDTCG."""
