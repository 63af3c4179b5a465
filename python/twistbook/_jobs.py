"""A method for each job. The build writes their types into _jobs.pyi, from the same forms."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from ._forms import JOBS, Job


class Jobs:
    def _run(self, job: Job, arguments: dict[str, Any]) -> Any:
        raise NotImplementedError


def _signature_of(job: Job) -> Signature:
    parameters = [Parameter("self", Parameter.POSITIONAL_ONLY)]
    if job.subject:
        is_several = job.subject.kind == "texts"
        parameters.append(
            Parameter(job.subject.name, Parameter.VAR_POSITIONAL)
            if is_several
            else Parameter(job.subject.name, Parameter.POSITIONAL_OR_KEYWORD, default=None)
        )
    for name in [*(field.name for field in job.options), "progress"]:
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=None))
    return Signature(parameters)


def _method_for(job: Job) -> Callable[..., Any]:
    signature = _signature_of(job)

    def method(self: Jobs, /, *subject: Any, **options: Any) -> Any:
        try:
            arguments = signature.bind(self, *subject, **options).arguments
        except TypeError as error:
            raise TypeError(f"{job.method_name}() {error}") from None
        del arguments["self"]
        return self._run(job, arguments)

    method.__name__ = job.method_name
    method.__qualname__ = "Book." + job.method_name
    method.__doc__ = job.docstring
    setattr(method, "__signature__", signature)
    return method


for _job in JOBS:
    setattr(Jobs, _job.method_name, _method_for(_job))
