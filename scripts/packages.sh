# shellcheck shell=bash
# Installs what a command needs and is missing. Sourced by ./run and other scripts.

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'run: %s\n' "$*" >&2
  exit 1
}

has_command() { PATH=$PATH:/usr/sbin command -v "$1" >/dev/null; }
has_package() { [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }
has_library() { pkg-config --exists "$1" 2>/dev/null; }
has_font() { [[ -n $(fc-list ":lang=$1" 2>/dev/null) ]]; }
is_debian_12() { grep -qs '^12\.' /etc/debian_version; }

# Group, Debian package, how to find it (KIND:NAME calls has_KIND, so a copy from elsewhere counts), purpose.
# The stores' packages are those without a system service.
package_table() {
  cat <<'END'
build   g++                        command:g++             C++20 compiler
build   cmake                      command:cmake           build system
build   ninja-build                command:ninja           build system
build   pkg-config                 command:pkg-config      finds libraries
build   libboost1.81-dev           package                 networking (Asio and Beast)
build   libboost-url1.81-dev       package                 queries of HTTP requests
build   nlohmann-json3-dev         package                 JSON
build   libhiredis-dev             package                 Redis client
build   default-libmysqlclient-dev library:mysqlclient     MySQL client
build   libssl-dev                 library:openssl         TLS to Redis
build   libsqlite3-dev             package                 the embedded store
build   libspdlog-dev              package                 logging
build   libtomlplusplus-dev        package                 settings files
build   libcli11-dev               package                 the command line
build   libsodium-dev              package                 random tokens and hashes
build   libmimalloc-dev            package                 a faster allocator
build   libutf8proc-dev            package                 Unicode text
build   libicu-dev                 package                 time zones; traditional and simplified Chinese
build   libuchardet-dev            package                 tells encodings apart
build   libarchive-dev             package                 zip archives of records
build   zlib1g-dev                 library:zlib            packs ended battles
build   libpugixml-dev             package                 CCBridge's XML records
build   liblemon-dev               package                 weighted matching, for Swiss pairing
build   libcurl4-openssl-dev       library:libcurl         mail and QQ login
build   ca-certificates            package                 to trust npm, mail servers and QQ
build   nodejs                     command:node            builds the browser client (version 18 or later)
build   npm                        command:npm             fetches the browser client's libraries
package dpkg-dev                   command:dpkg-shlibdeps  finds the libraries that the .deb depends on
package file                       command:file            finds the programs in the .deb
test    catch2                     package                 C++ tests (version 2)
test    redis-tools                command:redis-check-rdb a scratch Redis
test    mariadb-server-core        command:mariadbd        a scratch MySQL
test    mariadb-client-core        command:mariadb         sets up the scratch MySQL
test    sqlite3                    command:sqlite3         looks into the embedded store
test    openssl                    command:openssl         certificates for the scratch servers
test    fairy-stockfish            package                 an external engine to test with
test    python3-websockets         package                 runs the example of a bot
test    bsdutils                   command:script          a terminal for the server
test    datefudge                  command:datefudge       nodes with wrong clocks
test    libfaketime                package                 a date that is corrected while a node runs
test    chromium-headless-shell    command:chromium-headless-shell browser tests
test    firefox-esr                command:firefox-esr     the browser test of the core flow
test    webkit2gtk-driver          command:WebKitWebDriver the same in Safari's engine
test    xvfb                       command:Xvfb            a screen for WebKit
test    fontconfig                 command:fc-list         finds fonts
test    fonts-wqy-microhei         font:zh-cn              Chinese text in browser tests
bench   catch2                     package                 configured with the benchmarks (version 2)
bench   redis-tools                command:redis-check-rdb a scratch Redis
bench   mariadb-server-core        command:mariadbd        a scratch MySQL
bench   mariadb-client-core        command:mariadb         sets up the scratch MySQL
bench   sqlite3                    command:sqlite3         looks into the embedded store
lint    catch2                     package                 C++ tests (version 2)
lint    clang-format-16            command:clang-format-16 checks the layout of C++
lint    clang-tidy-16              command:clang-tidy-16   lints C++
lint    python3-mypy               package                 checks the types of Python
lint    python3-websockets         package                 which the Python example imports
lint    shellcheck                 command:shellcheck      lints shell scripts
fuzz    clang-16                   command:clang++-16      compiles the fuzzers
fuzz    libclang-rt-16-dev         package                 libFuzzer and the sanitizers
roots   debootstrap                command:debootstrap     makes clean Debian roots
roots   iproute2                   command:ip              gives a root a network of its own
roots   e2fsprogs                  command:mkfs.ext4       makes a disk of a root
roots   qemu-system-x86            package                 boots that disk
END
}

# apt_install PACKAGE...
apt_install() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if [[ $EUID -ne 0 ]]; then
    has_command sudo || die "installing needs root, and there is no sudo. Run this as root, then try again:
  apt-get update && apt-get install --no-install-recommends $*"
    say "Installing needs root, so sudo may ask for your password."
    as_root=(sudo "${as_root[@]}")
  fi
  # One dead third-party source fails the update, though Debian's own lists arrive.
  "${as_root[@]}" apt-get update || say "Some package lists did not arrive; trying with those at hand."
  "${as_root[@]}" apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "$@" ||
    die "apt could not install: $*"
}

# need_packages GROUP...
need_packages() {
  local group package probe purpose missing=() listing=''
  while read -r group package probe purpose; do
    [[ " $* " == *" $group "* ]] || continue
    [[ $probe == *:* ]] || probe+=:$package
    if ! "has_${probe%%:*}" "${probe#*:}"; then
      missing+=("$package")
      listing+=$(printf '\n    %-27s %s' "$package" "$purpose")
    fi
  done < <(package_table)
  [[ -n $listing ]] || return 0

  if is_debian_12; then
    say "Installing these missing packages with apt:$listing"
    apt_install "${missing[@]}"
  else
    say "Packages are installed for you only on Debian 12. If the next step fails, install your system's
    counterparts of these:$listing"
  fi
}

# need_unpacked PACKAGE FOLDER: for a package that would start a system service if it were installed.
need_unpacked() {
  if has_command "$1" || [[ -x $2/usr/bin/$1 ]]; then return; fi
  if ! is_debian_12; then
    say "The tests also need $1 on the PATH."
    return
  fi
  say "Unpacking $1 into $2"
  mkdir -p "$2"
  (
    cd "$2" || exit
    # Given no package, apt_install only renews the lists.
    apt-get download "$1" || { apt_install && apt-get download "$1"; }
    dpkg-deb --extract "$1"_*.deb . && rm "$1"_*.deb
  ) || die "apt could not fetch $1"
}

# need_node_modules FOLDER
need_node_modules() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
  say "Installing the npm packages of $1/package.json"
  (cd "$1" && npm ci --include=dev --no-audit --no-fund)
}
