"""The life cycle of every command that writes: check the paths, lock, stage, resume and publish.

A command stages its files out of sight and publishes them once all are whole, so a failed run costs no earlier
output. Publishing replaces only files that longgen wrote, and never one of the run's inputs. What someone
has changed in such a file is never lost.

`open_run` is for a command that writes a folder, and `output_files` for one that writes single files.
"""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from longgen.core.atomic_files import atomic, write_json, write_text
from longgen.core.checksums import is_intact
from longgen.core.errors import InputError
from longgen.reading.files.listing import file_identities, local_files
from longgen.reading.files.locations import expand_home, is_url, refuse_link_loop
from longgen.reading.files.own_output import (
    CARD,
    FILL_CONFIG,
    FILL_TEMPLATE,
    MANIFEST,
    PREDICTIONS,
    RECORD,
    RECORD_VERSION,
    RESULTS,
    WORK,
    is_single_output,
    read_object,
    single_file_record,
    written_files,
)
from longgen.reading.files.shard_hashes import sha256
from longgen.reading.files.splits import is_saved_split
from longgen.storage.companions import with_current_shards
from longgen.storage.folder import Folder, RemoteFolder
from longgen.storage.single_files import file_state, keep_copy, record, single_file, single_file_state

_REPLACING = ".new"
"""Ends the name of a work folder whose run was started with --overwrite."""
_DESKTOP_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_NAMES_SHOWN = 5
_MEANT_FOR_EDITING = (CARD, FILL_CONFIG, FILL_TEMPLATE)
"""A repeated run leaves these as their owner has them."""
_NEVER_MENDED = (PREDICTIONS, RESULTS)
"""A change to these is taken for an edit and not for damage, so a repeated run stops."""


@dataclass
class Run:
    """One run of a command in its output folder.

    Attributes:
        folder: The output folder.
        fingerprint: A digest of everything that the output depends on. Only a run with the same one resumes.
        replacing: Whether publishing will replace the output of an earlier run.
        notes: Messages for the user, such as which of their files were left in place.
    """

    folder: Folder
    fingerprint: str
    replacing: bool = False
    notes: list[str] = field(default_factory=list)
    _staged: dict[str, str] = field(default_factory=dict)

    @property
    def work_name(self) -> str:
        """The path of the run's work folder within the output folder."""
        return f"{WORK}/{self.fingerprint}{_REPLACING if self.replacing else ''}"

    @property
    def work(self) -> Path:
        """The run's work folder, which holds what it needs to resume."""
        return self.folder.path / self.work_name

    def save(self, name: str, value: object) -> None:
        """Write a small file in the output folder at once: text as it is, and anything else as JSON."""
        path = self.folder.path / name
        write_text(path, value) if isinstance(value, str) else write_json(path, value)
        self.folder.commit(name)

    def claim(self) -> None:
        """Mark the folder as this run's before it has any work to show."""
        self.save(f"{self.work_name}/claimed", "")

    def stage(self, name: str, value: object) -> None:
        """Stage a small file, to be published under `name`. `value` is text, or anything that JSON can hold."""
        self.save(self._staging_name(name), value)
        self.stage_existing(name, self._staging_name(name))

    @contextmanager
    def staging(self, name: str) -> Iterator[Path]:
        """Yield a path to write a file to. If the block ends well, the file is staged under `name`."""
        staged = self._staging_name(name)
        with atomic(self.folder.path / staged) as temporary:
            yield temporary
        self.folder.commit(staged)
        self.stage_existing(name, staged)

    def stage_existing(self, name: str, staged: str) -> None:
        """Stage a file that is in the work folder already. Files are published in the order they are staged."""
        self._staged[name] = staged

    def read_staged(self, name: str) -> bytes | None:
        """Return the content of the file that is staged under `name`, or None if there is none."""
        return self.folder.read(self._staged[name]) if name in self._staged else None

    def staged_path(self, name: str) -> Path:
        """Return where the file that is staged under `name` lies until it is published."""
        return self.folder.path / self._staged[name]

    def _staging_name(self, name: str) -> str:
        return f"{self.work_name}/staged-{name.replace('/', '-')}"

    def publish(self, *, keep_work: bool = False) -> None:
        """Put the staged files in place of the earlier output. It is safe to repeat after an interruption.

        Args:
            keep_work: Keep the work folder, for a command that goes on from it when it is repeated.
        """
        folder, new = self.folder, list(self._staged)
        earlier = written_files(folder.read)
        _refuse_to_replace_others(folder, new, earlier)
        self._record(earlier | set(new))
        self._protect_edits(earlier)
        outdated = earlier if self.replacing else earlier - set(new)
        # The manifest and the shards go before the card that names them, so what is left never opens as a dataset.
        for name in sorted(outdated, key=lambda name: (name != MANIFEST, not name.endswith(".arrow"), name)):
            folder.remove(name)
        for name, staged in self._staged.items():
            folder.copy(staged, name)
        if MANIFEST in new:  # which now lists the files
            folder.remove(RECORD)
        elif outdated:
            self._record(set(new))
        self._tidy(keep_work)
        self._note_other_files(new)

    def _protect_edits(self, earlier: set[str]) -> None:
        """Keep what was changed in the earlier output, in place or as a copy, and record the new files' checksums."""
        folder = self.folder
        for name in sorted(name for name in earlier | set(self._staged) if not name.endswith(".arrow")):
            state = file_state(folder, name)
            checksum = folder.sha256(self._staged[name]) if name in self._staged else None
            if (state == "edited" or (state == "unknown" and not self.replacing)) and folder.sha256(name) != checksum:
                stays = not self.replacing and checksum and posixpath.basename(name) in _MEANT_FOR_EDITING
                if not (stays and self._stage_edited(name)):
                    keep_copy(folder, name)
            if checksum:
                record(folder, name, checksum)

    def _stage_edited(self, name: str) -> bool:
        """Stage a file as its owner has it, in place of the new one. Return whether that could be done."""
        content, new = self.folder.read(name), self.folder.read(self._staged[name])
        if posixpath.basename(name) == CARD:
            content = with_current_shards(content, new)
        with self.staging(name) as staged:
            staged.write_bytes(content)
        return content != new

    def _record(self, names: set[str]) -> None:
        self.save(RECORD, {"version": RECORD_VERSION, "fingerprint": self.fingerprint, "files": sorted(names)})

    def _tidy(self, keep_work: bool) -> None:
        for other in _work_folders(self.folder) if self.replacing else ():
            if f"{WORK}/{other}" != self.work_name:
                self.folder.remove_tree(f"{WORK}/{other}")
        if not keep_work:
            self.folder.remove_tree(self.work_name)
            return
        for staged in self._staged.values():
            self.folder.remove(staged)
        if self.replacing and self.work.is_dir():
            self.work.rename(self.work.with_name(self.fingerprint))

    def _note_other_files(self, written: Sequence[str]) -> None:
        subfolders = {str(parent) for name in written for parent in PurePosixPath(name).parents[:-1]}
        found = (posixpath.join(sub, name) for sub in ("", *subfolders) for name in _contents(self.folder, sub))
        if self.replacing and (others := sorted(set(found) - {*written, *subfolders})):
            more = f" and {len(others) - _NAMES_SHOWN:,} more" if len(others) > _NAMES_SHOWN else ""
            shown = ", ".join(others[:_NAMES_SHOWN])
            self.notes.append(f"Left other files in {self.folder} as they were: {shown}{more}.")


def _contents(folder: Folder, subfolder: str = "") -> list[str]:
    return [name for name in folder.names(subfolder) if name != WORK and name not in _DESKTOP_LITTER]


def _work_folders(folder: Folder) -> list[str]:
    return [name for name in folder.names(WORK) if re.fullmatch(r"[0-9a-f]{32}(?:\.new)?", name)]


def _refuse_occupied(folder: Folder, fingerprint: str) -> None:
    """Without --overwrite, a folder must be empty or hold this same run."""
    manifest = read_object(folder.read, MANIFEST)
    is_sound = "fingerprint" in manifest and is_intact(manifest)
    if not is_sound and {MANIFEST, "dataset_dict.json"} <= set(folder.names()):
        raise InputError(f"The {MANIFEST} in {folder} is damaged, or is not longgen's. Give --out another folder.")
    finished = manifest or read_object(folder.read, RECORD)
    runs = {name for name in _work_folders(folder) if not name.endswith(_REPLACING)}
    runs |= {str(finished["fingerprint"])} if "fingerprint" in finished else set()
    if runs - {fingerprint}:
        raise InputError(
            f"{folder} holds a run with another config, inputs, task code or library versions. "
            "Give --out another folder, or replace it with --overwrite."
        )
    if not runs and (contents := _contents(folder)):
        raise InputError(
            f"{folder} is not empty (it holds {contents[0]}). "
            "Give --out another folder, or add --overwrite, which deletes only files that longgen wrote."
        )


def _refuse_edited_results(folder: Folder, names: Iterable[str]) -> None:
    for name in names:
        if name in _NEVER_MENDED and file_state(folder, name) == "edited":
            raise InputError(
                f"{folder}/{name} has changed since longgen wrote it, and this run would replace it. "
                "Move it away to go on with the same replies, or start afresh with --overwrite."
            )


def _refuse_to_replace_others(folder: Folder, names: Iterable[str], written: set[str]) -> None:
    for name in names:
        if name not in written and folder.is_taken(name):
            raise InputError(
                f"Writing to {folder} would replace {name}, which longgen did not write. "
                "Move it away, or give --out another folder."
            )


def _refuse_to_replace_inputs(files: Sequence[Path], inputs: Sequence[str | Path], flag: str) -> None:
    existing = {identity: file for file in files if os.path.lexists(file) for identity in file_identities(file)}
    for location in inputs if existing else ():
        for file in local_files(location):
            if shared := existing.keys() & file_identities(file):
                raise InputError(
                    f"Writing there could destroy {existing[shared.pop()]}, which is an input ({location}). "
                    f"Give {flag} another place."
                )


def _refuse_inside(out: Path, datasets: Sequence[Path]) -> None:
    for dataset in datasets:
        if out.resolve().is_relative_to(dataset.resolve()):
            raise InputError(f"{out} is inside the dataset {dataset}. Give --out another folder.")


def _check_paths(folder: Folder, writes: Sequence[str], inputs: Sequence[str | Path], outside: Sequence[Path]) -> None:
    refuse_link_loop(path := folder.path, "--out")
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file. Give --out a folder.")
    _refuse_inside(path, outside)
    targets = {os.path.realpath(parent) for parent in (path, *((path / name).parent for name in writes))}
    for location in inputs:
        if os.path.isdir(named := os.path.expanduser(location)) and os.path.realpath(named) in targets:
            raise InputError(f"Writing to {path} could destroy the input {location}. Give --out another folder.")
    if is_saved_split(path):
        raise InputError(f"Writing to {path} could destroy the saved split in it. Give --out another folder.")
    _refuse_to_replace_inputs([path / name for name in written_files(folder.read)], inputs, "--out")


@contextmanager
def open_run(
    out: str | Path,
    fingerprint: str,
    *,
    writes: Sequence[str],
    inputs: Sequence[str | Path] = (),
    outside: Sequence[Path] = (),
    overwrite: bool = False,
    wait: float = 0,
    allow_url: bool = False,
) -> Iterator[Run]:
    """Check and lock an output folder, and yield the run that starts or resumes in it.

    Args:
        out: The output folder.
        fingerprint: A digest of everything that the output depends on.
        writes: The names that the run will publish, as far as they are known, so that a clash shows at once.
        inputs: The files, folders and globs that the run reads. Names that are not on this machine are ignored.
        outside: Datasets that `out` may not lie in.
        overwrite: Start afresh, and replace an earlier run's output on publishing.
        wait: How many seconds to wait for another run's lock.
        allow_url: Whether `out` may be an fsspec URL.
    """
    if is_url(str(out)) and not allow_url:
        raise InputError(f"Only `generate` writes to a URL such as {out}. Give --out a local folder.")
    remote = is_url(str(out))
    folder = RemoteFolder(str(out)) if remote else Folder(expand_home(out).absolute())
    if not remote:
        _check_paths(folder, writes, inputs, outside)
    with folder.locked(wait):
        run = Run(folder, fingerprint, overwrite or fingerprint + _REPLACING in _work_folders(folder))
        if not run.replacing:
            _refuse_occupied(folder, fingerprint)
            _refuse_edited_results(folder, writes)
        _refuse_to_replace_others(folder, writes, written_files(folder.read))
        if overwrite:
            folder.remove_tree(run.work_name)
        run.work.mkdir(parents=True, exist_ok=True)
        try:
            yield run
        finally:
            with suppress(OSError):  # a run that failed before it wrote anything leaves no claim on the folder
                run.work.rmdir()


@contextmanager
def output_files(
    files: Sequence[Path],
    written_as: str,
    *,
    flag: str = "--out",
    inputs: Sequence[str | Path] = (),
    outside: Sequence[Path] = (),
    overwrite: bool | None = None,
    is_earlier: Callable[[Path], bool] | None = None,
) -> Iterator[list[Path]]:
    """Check where single files will go, and yield a temporary path for each. All are published if the block ends well.

    Args:
        files: The files to write. One that exists is replaced only if it is empty or is an earlier output.
        written_as: What the files are, such as `report`. It goes into their records.
        flag: The flag that named them, for errors.
        inputs: The files, folders and globs that the command reads.
        outside: Datasets that the files may not lie in.
        overwrite: Whether an earlier output may be replaced. By default it may, unless it has been edited.
        is_earlier: Recognises an earlier output in another way than by its record.
    """
    _refuse_to_replace_inputs(files, inputs, flag)
    for file in files:
        refuse_link_loop(file, flag)
        _refuse_inside(file, outside)
        if file.is_dir():
            raise InputError(f"{file} is a folder. Give {flag} a file name.")
        if file.is_file() and overwrite is False:
            raise InputError(f"{file} exists. Give {flag} another place, or replace it with --overwrite.")
        ours = is_earlier or partial(_was_written_as, written_as)
        if file.is_file() and file.stat().st_size and not ours(file):
            raise InputError(f"{file} exists and is not an earlier {written_as}. Move it, or give {flag} another name.")
        if overwrite is None and not _is_stream(file) and single_file_state(file) == "edited":
            raise InputError(
                f"{file} has changed since longgen wrote it. Move or delete it, or give {flag} another name."
            )
    with ExitStack() as stack:
        paths = [file if _is_stream(file) else stack.enter_context(single_file(file.resolve())) for file in files]
        yield paths
        for file, temporary in zip(files, paths, strict=True):
            if not _is_stream(file):
                _protect_single_file(file.resolve(), temporary, written_as)


def _was_written_as(kind: str, file: Path) -> bool:
    """A file from longgen 0.2 has no record of its kind. A copy of it is kept when it is replaced."""
    recorded = single_file_record(file.resolve()).get("written_as")
    return recorded == kind if recorded else is_single_output(file)


def _protect_single_file(file: Path, new: Path, written_as: str) -> None:
    """Keep a copy of a file that is about to be replaced, unless it is known to be longgen's, and record the new."""
    folder, checksum = Folder(file.parent), sha256(new)
    if single_file_state(file) in ("edited", "unknown") and sha256(file) != checksum:
        keep_copy(folder, file.name)
    record(folder, file.name, checksum, written_as=written_as, size=new.stat().st_size)


def _is_stream(file: Path) -> bool:
    """A device or a pipe, such as /dev/stdout, must be written to and cannot be replaced."""
    return file.exists() and (not file.is_file() or file.absolute().parts[1] in ("dev", "proc"))
