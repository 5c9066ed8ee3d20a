from kgverb.training.induction.vetted import induce_vetted

__all__ = ["induce_vetted"]
