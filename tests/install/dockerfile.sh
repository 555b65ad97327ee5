# shellcheck shell=bash
# Follows docker/Dockerfile without a container engine, with a clean root in place of Debian's image. It knows only
# the forms of instruction that this file uses. Sourced by clean-root, after roots.sh.

declare -A image
image_variables=()

# words_of NAME JSON-ARRAY: sets the array NAME.
words_of() { mapfile -t "$1" < <(node -p 'JSON.parse(process.argv[1]).join("\n")' "$2"); }

# copy_context SOURCE DESTINATION: .dockerignore excludes all, then lets some paths in and takes parts of them out.
copy_context() {
  local line flags=() paths=()
  while read -r line; do
    case $line in
      '' | '#'* | '*') ;;
      '!'*) mapfile -t -O "${#paths[@]}" paths < <(cd "$1" && compgen -G "${line#!}") ;;
      *) flags+=("--exclude=$line") ;;
    esac
  done <"$1/.dockerignore"
  rm -rf "$2" && mkdir "$2"
  tar -C "$1" --create --format=posix --anchored "${flags[@]}" "${paths[@]}" | tar -C "$2" --extract --no-same-owner
}

# Ninja compiles anew whatever differs in its source, headers or flags. The client is always built anew.
lend_objects() {
  [[ -f $1/build/.ninja_log ]] || return 0
  say "Reusing the object files of the clone"
  mkdir "$2/build"
  cp -a "$1"/build/{.ninja_deps,.ninja_log,common,server} "$2/build"
}

# copy [--from=STAGE] SOURCE FOLDER
copy() {
  local from=${work:?}/context to=$stage${image[WORKDIR]}/
  if [[ $1 == --from=* ]]; then from=$work/stage-${1#*=} && shift; fi
  [[ $2 != /* ]] || to=$stage
  mkdir -p "$to$2"
  # shellcheck disable=SC2086 # it may be a pattern
  cp -a "$from"/$1 "$to$2"
}

# build_image SOURCE: leaves the last stage in $stage, and its settings in $image.
build_image() {
  local instruction rest words
  copy_context "$1" "$work/context"
  while read -r -u 3 instruction rest; do
    say "$instruction $rest"
    read -ra words <<<"$rest"
    case $instruction in
      FROM)
        [[ ${words[0]} == debian:12-slim ]] || die "no root stands in for ${words[0]}"
        stage=$work/stage-${words[2]:-last}
        image=([USER]=root [WORKDIR]=/)
        image_variables=()
        new_root "$stage"
        ;;
      WORKDIR)
        image[WORKDIR]=$rest
        mkdir -p "$stage$rest"
        lend_objects "$1" "$stage$rest"
        ;;
      COPY) copy "${words[@]}" ;;
      RUN) inside "$stage" "${image[USER]}" env -C "${image[WORKDIR]}" "${image_variables[@]}" sh -c "$rest" ;;
      ENV) image_variables+=("${words[@]}") ;;
      CMD | ENTRYPOINT | EXPOSE | HEALTHCHECK | USER | VOLUME) image[$instruction]=$rest ;;
      *) die "the Dockerfile's $instruction is not understood" ;;
    esac
  done 3< <(sed -E '/^\s*(#|$)/d' "$1/docker/Dockerfile" | sed -z 's/\\\n//g')
}

fails() { ! "$@"; }

# Runs it as compose.yaml does, on a read-only root.
try_image() {
  # shellcheck disable=SC2034 # read by become
  local only_writable=${image[VOLUME]}
  local entrypoint command probe container=("$stage" "${image[USER]}" env "${image_variables[@]}")
  words_of entrypoint "${image[ENTRYPOINT]}"
  words_of command "${image[CMD]}"
  words_of probe "${image[HEALTHCHECK]#* CMD }"

  expect "its user is not root" test "$(inside "${container[@]}" id -u)" -gt 0
  expect "the health check fails without a server" fails inside "${container[@]}" "${probe[@]}"
  start_server "${container[@]}" "${entrypoint[@]}" "${command[@]}"
  expect "the health check passes" inside "${container[@]}" "${probe[@]}"
  visit play
  stop_server
}
