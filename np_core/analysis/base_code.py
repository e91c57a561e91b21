"""Starter code, which is no one's style."""

from collections.abc import Sequence
from dataclasses import dataclass

from np_core.analysis.analyser import NO_CODE, Source, Status, Wanted, analyse
from np_core.analysis.settings import Settings
from np_core.features.channels import Channel
from np_core.features.extraction import Features, Learner, keys_of
from np_core.rewrite.forms import Form
from np_core.system.arrays import Hashes, places_in, union
from np_core.system.errors import NpError
from np_core.system.files import find_sources, on_disk


@dataclass(frozen=True)
class BaseCode:
    features: dict[Channel, Hashes]
    shingles: Hashes
    texts: tuple[str, ...]
    runs: Hashes  # as in `Landmarks`

    def removed_from(self, channel: Channel, features: Features) -> Features:
        base = self.features[channel]
        return features[~places_in(base, keys_of(features))[1]] if len(base) else features


def read_base_code(forms: Sequence[Form], learner: Learner, settings: Settings) -> BaseCode:
    paths = find_sources(settings.base_code)
    if settings.base_code and not paths:
        raise NpError(f"The base code in {settings.base_code[0]} holds no C or C++ files.")
    wanted = Wanted(tuple(forms), learner, texts=(Form.RAW,), as_base_code=True)
    analyses = list(analyse([Source(path) for path in paths], wanted, settings))
    for path, analysis in zip(paths, analyses, strict=True):
        is_skipped = analysis.status is Status.SKIPPED and analysis.reason != NO_CODE
        # In a view that it lacks, it would pass for the style of all who use it.
        if is_skipped or analysis.failed_views:
            raise NpError(f"The base code {path} cannot be used: {analysis.overall_reason}.")
    # A header's unused functions take the strict form too, as they will once a student calls them.
    versions = [Source(file, on_disk(path)) for path in paths for file in {path, path.with_suffix(".hpp")}]
    marked = analyse(versions, Wanted(landmarks=True), settings)
    usable = [analysis.channels for analysis in analyses if analysis.features]
    features = {channel: union(keys_of(file[channel]) for file in usable) for channel in wanted.channels}
    return BaseCode(
        features,
        union(analysed.shingles for analysed in analyses),
        tuple(text for analysed in analyses for text in analysed.texts.values()),
        union(analysed.landmarks.runs for analysed in marked if analysed.landmarks),
    )
