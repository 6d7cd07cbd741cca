# What the manual's commands run among. Every server here is on loopback, and ends with its page.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
started=()
stop_latest() {
    { kill -INT "${started[-1]}" && wait "${started[-1]}"; } || true
    unset 'started[-1]'
}
stop() { while [ ${#started[@]} -gt 0 ]; do stop_latest; done; }
trap stop EXIT

eventually() {
    for _ in $(seq 600); do
        "$@" > /dev/null 2>&1 && return
        sleep 0.1
    done
    "$@"
}

# Starts a program that goes on running. Job control lets it hear an interrupt.
start() {
    log=$(mktemp -p .)
    set -m
    "$@" > "$log" 2>&1 &
    set +m
    started+=($!)
}

# A command that would keep its terminal is left running, once it has said that it works.
cutcard() {
    case " $* " in
        *' serve '*) ready=listening ;;
        *' --every '*) ready=Cosigned ;;
        *) command cutcard "$@"; return ;;
    esac
    start "$(type -P cutcard)" "$@"
    eventually grep -q -e "$ready" -e '^error' "$log"
    grep -q "$ready" "$log" || { cat "$log" >&2; return 1; }
}

# Honest draws fail one run in a hundred, so a run is seeded or is given a smaller chance. A few rounds are too little to judge.
cutcard-cert() {
    case $1 in
        rng | stream) command cutcard-cert "$@" --seed 1 ;;
        report)
            # The generator's half is slow at any size, so it is made where it alone is asked for.
            [[ $* == *--only* ]] || set -- "$@" --only rtp
            command cutcard-cert "$@" --seed 1 --ruleset roulette-european --simulate 100k --rng-rounds 10k \
                --sample-rounds 1k --sample-bytes 125k --honest-runs 2 ;;
        monitor) command cutcard-cert "$@" --false-alarms 0.000001 || [ $? = 3 ] ;;
        *) command cutcard-cert "$@" ;;
    esac
}

# An example is run as the tests' build left it. Of tests and benchmarks, what is named must exist.
cargo() {
    local command=$1 named=()
    shift
    case $command in
        run) "$root/target/debug/examples/$2" "${@:4}" ;;
        test)
            [ -e .tests ] || (cd "$root" && command cargo test --quiet --workspace --tests -- --list) > .tests
            while [ $# -gt 0 ] && [ "$1" != -- ]; do
                case $1 in
                    -p) grep -q "^name = \"$2\"" "$root/Cargo.lock"; shift ;;
                    --test) [ -d "$root/tests/$2" ]; shift ;;
                    --lib | --release) ;;
                    *) grep -q -e "$1" .tests ;;
                esac
                shift
            done ;;
        bench)
            while [ "${1:-}" = --bench ]; do
                named+=("$(compgen -G "$root/benches/$2*" || compgen -G "$root/*/benches/$2.rs")")
                shift 2
            done
            for part in "${@:2}"; do grep -rq "\"$part\" =>" "${named[@]}"; done ;;
        *) return 1 ;;
    esac
}

post() { curl --silent --show-error --fail-with-body --json "$2" "http://127.0.0.1:50051/cutcard.v1.$1"; }

# A running service with these flags, at whose table `roulette-1` the player `p-1042` has played seven rounds.
house() {
    cutcard serve --origin casino.example "$@"
    post Tables/CreateTable '{"id": "create", "table": "roulette-1", "preset": "auto-roulette"}'
    for round in 1 2 3 4 5 6 7; do spin $round; done
    post Audit/GetCheckpoint '{}' | jq -r .signer > public.key
}

spin() {
    post Rounds/Play '{"id": "slip-'"$1"'", "table": "roulette-1", "round": '"$1"', "player": "p-1042", "currency": "GEL",
        "bets": [{"spot": "red", "stake": "5"}]}'
}

checkpoint() { post Audit/GetCheckpoint '{}' | jq -j .note; }

certificate() {
    openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout "$1" -out "$2" \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
}

postgres_programs=$(printf '%s\n' /usr/lib/postgresql/*/bin | tail -1)

# Starts PostgreSQL on the folder given, which root must hand to another user, and at that port.
start_postgres() {
    local as=()
    if [ "$(id -u)" = 0 ]; then
        chmod a+x . && chown -R 65534 "$1"
        as=(setpriv --reuid 65534 --regid 65534 --clear-groups)
    fi
    [ -e "$1/PG_VERSION" ] || "${as[@]}" "$postgres_programs/initdb" -D "$1" -U postgres -A trust -E UTF8 --no-locale -N
    start "${as[@]}" "$postgres_programs/postgres" -D "$1" -h 127.0.0.1 -p "$2" -k '' "${@:3}"
    eventually "$postgres_programs/psql" -h 127.0.0.1 -p "$2" -U postgres -c 'SELECT 1'
}

# The primary, at port 15432, with a certificate of its own making.
postgres() {
    mkdir -p -m 700 primary etc/cutcard
    mkdir -p -m 755 tls
    certificate tls/server.key tls/server.crt
    cp tls/server.crt etc/cutcard/db-ca.pem
    [ "$(id -u)" != 0 ] || chown -R 65534 tls
    start_postgres primary 15432 -c ssl=on -c ssl_cert_file="$PWD/tls/server.crt" -c ssl_key_file="$PWD/tls/server.key"
    PATH=$postgres_programs:$PATH
}

# Its standby, at port 15433.
standby() {
    pg_basebackup -h 127.0.0.1 -p 15432 -U postgres -D standby --write-recovery-conf --checkpoint=fast --no-sync
    start_postgres standby 15433
}

# SeaweedFS with the bucket `casino-records`, and the variables that reach it.
s3() {
    mkdir s3
    echo '{"identities": [{"name": "house", "credentials": [{"accessKey": "id", "secretKey": "secret"}], "actions": ["Admin"]}]}' > s3.json
    # It would take half a minute to stop by itself.
    start bash -c '"$@" & trap "kill -KILL $!" INT; wait' - weed server -dir=s3 -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none \
        -master.volumeSizeLimitMB=16 -volume.max=16 -volume.preStopSeconds=0 -filer.localSocket=filer.socket -s3.localSocket=s3.socket \
        -master.port=15001 -master.port.grpc=15002 -volume.port=15003 -volume.port.grpc=15004 -filer.port=15005 \
        -filer.port.grpc=15006 -s3.port.grpc=15007 -s3.port=15008 -s3 -s3.config=s3.json -s3.port.iceberg=0
    export AWS_ENDPOINT=http://127.0.0.1:15008 AWS_ALLOW_HTTP=true AWS_REGION=us-east-1 AWS_ACCESS_KEY_ID=id AWS_SECRET_ACCESS_KEY=secret
    for path in casino-records casino-records/ready; do
        eventually curl -sf -X PUT --aws-sigv4 aws:amz:us-east-1:s3 -u id:secret "$AWS_ENDPOINT/$path"
    done
}

# A token `casino` of SoftHSM, with the PIN 1234.
hsm() {
    mkdir tokens
    echo "directories.tokendir = $PWD/tokens" > softhsm.conf
    export SOFTHSM2_CONF=$PWD/softhsm.conf
    softhsm2-util --init-token --free --label casino --pin 1234 --so-pin 5678
}
