#!/usr/bin/env bash
# Installs the programs that the tests run against: from conda-forge into .tools/, and from Debian.
# Where a source is not at hand it says so and goes on. The tests that need it then skip.
set -euo pipefail
tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"

from_conda_forge() { # folder, packages...
    local folder="$tools/$1"
    shift
    [[ -e "$folder/.complete" ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "Leaving out $*: micromamba is not installed." >&2
        return
    fi
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels -c conda-forge "$@"
    touch "$folder/.complete"
}

from_debian() { # program, packages...
    local program="$1"
    shift
    command -v "$program" >/dev/null && return
    if [[ $EUID -ne 0 ]] || ! command -v apt-get >/dev/null; then
        echo "Leaving out $program. On Debian: sudo apt-get install $*" >&2
        return
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

# Installing such a package would also set up a service, so it is only unpacked.
unpacked_from_debian() { # package
    local folder="$tools/$1"
    [[ -e "$folder/.complete" ]] && return
    if ! command -v apt-get >/dev/null; then
        echo "Leaving out $1: it comes from Debian." >&2
        return
    fi
    [[ $EUID -ne 0 ]] || apt-get update -qq
    rm -rf "$folder" && mkdir -p "$folder"
    (cd "$folder" && apt-get download -qq -o APT::Sandbox::User=root "$1")
    dpkg-deb --extract "$folder"/*.deb "$folder"
    rm "$folder"/*.deb
    ln -s usr/bin "$folder/bin"
    touch "$folder/.complete"
}

from_conda_forge seaweedfs seaweedfs=4.18
from_conda_forge kubernetes kubernetes-helm=4.2.0 kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4
from_conda_forge llama llama.cpp=9222
from_conda_forge spacy-model --no-deps spacy-model-en_core_web_sm=3.8
unpacked_from_debian prometheus # for promtool, which conda-forge leaves out
from_debian chromium chromium fonts-dejavu-core
from_debian pdflatex texlive-latex-base texlive-latex-recommended lmodern
