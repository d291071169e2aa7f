#!/usr/bin/env bash
# info holds to an engine's limit only the entities that the engine keeps.
# usage: test_info.sh CLEAVE SAMPLE.map
set -euo pipefail
cleave=$1
# shellcheck source=tests/cli/expect.sh
. "$(dirname "$0")/expect.sh"
# shellcheck source=tests/cli/project.sh
. "$(dirname "$0")/project.sh"
sed '/^"classname" "light"/s/light/info_null/' "$(dirname "$0")/../trenchbroom/room.map" >room.map

# many COUNT CLASS [KEY VALUE]...
many() {
    for _ in $(seq "$1"); do entity "${@:2}" origin '0 0 0'; done
}

# model CLASS [KEY VALUE]...
model() {
    entity "$@" | sed '$d'
    box 32 48 ashlar
    echo '}'
}

# counts LIVE STATIC OVER, for the room with the entities of standard input. The room alone has 7: the world,
# its start, the player and four corpses.
counts() {
    cat room.map - >full.map
    expect 0 '' "$cleave" compile full.map --no-light
    "$cleave" info full.bsp --json | python3 -c '
import json, sys
report = json.load(sys.stdin)
print(report["live_entities"], report["static_entities"], *report["limits"]["original"]["over"])' | diff - <(echo "$*")
}

{ many 700 light && many 50 info_null; } | counts 7 0
expect 0 '^models .* 256 .* 4096 ' "$cleave" info full.bsp
expect 1 '' grep OVER <("$cleave" info full.bsp)
many 593 light targetname lamp | counts 600 0
many 594 light_fluoro | counts 601 0 entities
expect 0 '^live_entities +601 +OVER +600' "$cleave" info full.bsp
{ many 128 light_torch_small_walltorch && model func_illusionary; } | counts 7 129 static_entities
{ many 400 monster_dog spawnflags 768 && many 300 monster_army spawnflags 1024; } | counts 407 0
{ many 10 monster_dog && many 30 item_health spawnflags 1792; } | counts 17 0
{ many 10 monster_dog && many 30 item_health spawnflags 1792 && many 1 info_player_deathmatch; } | counts 53 0
{ model func_plat && model func_door && model func_door targetname gate && model func_door spawnflags 8; } | counts 13 0
