"""Weighing the evidence for a sentence into scores, and the steps that then adjust them."""
