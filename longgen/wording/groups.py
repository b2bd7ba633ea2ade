"""The named groups of texts in a task's wording files."""

from collections.abc import Collection, Sequence

from longgen.core.errors import InputError
from longgen.wording.files import Wording
from longgen.wording.phrasing import Phrasing, parse_phrasing


class Groups:
    """The named groups in some wording files. A group is a list of texts.

    Args:
        wording: All the loaded wording files.
        files: The files to use, such as `tasks/needle`. A group in a later file replaces one with the same name.
    """

    def __init__(self, wording: Wording, files: Sequence[str]) -> None:
        self._groups: dict[str, tuple[str, object]] = {}
        self.wording, self._files = wording, files
        self._checked: dict[str, list[str]] = {}
        self._within: dict[tuple[str, ...], list[Phrasing]] = {}
        for file in files:
            if file not in wording:
                raise InputError(f"No templates folder holds {file}.yaml. Name its folder under 'templates'.")
            for name, texts in wording[file].items():
                self._groups[str(name)] = (f"{file}.yaml, group '{name}'", texts)

    def over(self, wording: Wording, file: str) -> "Groups":
        """Return these groups together with those of one more file, if it exists. They replace its groups."""
        return Groups(wording, [file, *self._files]) if file in wording else self

    def names(self) -> list[str]:
        """Return the names of all the groups."""
        return list(self._groups)

    def file_of(self, name: str) -> str | None:
        """Return the file that a group comes from, or None if there is no such group."""
        return self._groups[name][0].rpartition(".yaml, group")[0] if name in self._groups else None

    def texts(self, name: str) -> list[str]:
        """Return a group's texts, for both sides of the holdout. Raise `InputError` if it is missing or malformed."""
        if name in self._checked:
            return self._checked[name]
        if name not in self._groups:
            raise InputError(f"{self._files[-1]}.yaml has no group '{name}'. Add it as a list of texts.")
        where, texts = self._groups[name]
        texts = [texts] if isinstance(texts, str) else texts
        if not isinstance(texts, list) or not texts or not all(isinstance(t, str) and t.strip() for t in texts):
            raise InputError(f"{where} must be a list of texts. Put quotes around each.")
        self._checked[name] = [text.strip() for text in texts]
        return self._checked[name]

    def parse(self, name: str, text: str) -> Phrasing:
        """Parse one of a group's texts as a phrasing."""
        return parse_phrasing(text, self._groups[name][0])

    def check_slots(self, name: str, slots: Collection[str]) -> None:
        """Check that every phrasing has exactly these slots. A missing slot would hide a fact that the label needs."""
        for text in self.texts(name):
            if set(self.parse(name, text).slots) != set(slots):
                wanted = ", ".join(f"{{{{ {slot} }}}}" for slot in sorted(slots)) or "none"
                raise InputError(f"{self._groups[name][0]}: {text!r} must use exactly these slots: {wanted}.")

    def phrasings_within(self, name: str, slots: Collection[str]) -> list[Phrasing]:
        """Return a group's phrasings, after checking that they use no slots but these."""
        if known := self._within.get(key := (name, *slots)):
            return known
        phrasings = [self.parse(name, text) for text in self.texts(name)]
        for phrasing in phrasings:
            if not all(slot in slots for slot in phrasing.slots):
                allowed = ", ".join(f"{{{{ {slot} }}}}" for slot in sorted(slots)) or "none"
                raise InputError(f"{self._groups[name][0]}: {phrasing.source!r} may use only these slots: {allowed}.")
        self._within[key] = phrasings
        return phrasings

    def fixed(self, name: str, *slots: str) -> Phrasing:
        """Return a group's first phrasing, for text that never varies, after checking that it has these slots."""
        self.check_slots(name, slots)
        return self.parse(name, self.texts(name)[0])
