"""Write the list of a Neo4j release's jars, with their SHA-256 hashes, from Maven's own resolution.

    python scripts/list_jars.py 5.26.30 > muncoda/server/releases/5.26.txt

Needs `mvn` on the path.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>muncoda</groupId><artifactId>server</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version></dependency>
  </dependencies>
</project>"""
GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"


def runtime_jars(version: str, repository: Path) -> list[Path]:
    with tempfile.TemporaryDirectory() as project:
        Path(project, "pom.xml").write_text(POM.format(version=version), encoding="utf-8")
        options = [f"-Dmaven.repo.local={repository}", "-DincludeScope=runtime", "-Dmdep.outputFile=classpath"]
        subprocess.run(
            ["mvn", "--batch-mode", "--quiet", "--strict-checksums", GOAL, *options],
            cwd=project,
            stdout=sys.stderr,
            check=True,
        )
        return [Path(jar) for jar in Path(project, "classpath").read_text(encoding="utf-8").split(os.pathsep)]


def main(version: str) -> None:
    repository = Path.home() / ".m2" / "repository"
    jars = runtime_jars(version, repository)
    if len({jar.name for jar in jars}) < len(jars):
        sys.exit("Two jars have the same name, so they cannot share a folder.")
    for jar in sorted(jars):
        print(hashlib.sha256(jar.read_bytes()).hexdigest(), jar.relative_to(repository).as_posix())


if __name__ == "__main__":
    main(*sys.argv[1:])
