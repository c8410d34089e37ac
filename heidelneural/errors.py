"""Errors whose message is meant for the user: one line with the cause and the fix."""


class HeidelNeuralError(Exception):
    """The base of all errors that heidelneural raises on purpose."""


class SettingError(HeidelNeuralError, ValueError):
    """An option or argument is wrong, so nothing can be done."""


class SetupError(HeidelNeuralError):
    """Something that every document needs is missing, such as Java or the model."""


class DocumentError(HeidelNeuralError, ValueError):
    """One document cannot be read, tagged or written. The others can go on."""


class UnknownTypeError(DocumentError):
    """A type or feature that an option names does not fit a CAS."""


class MissingDctWarning(UserWarning):
    """A value has X digits because its document has no creation time."""


class LossWarning(UserWarning):
    """The output format cannot hold a part of the document."""


class UnusedWarning(UserWarning):
    """Something that was given has no effect."""
