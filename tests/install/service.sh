#!/bin/bash
# The life of the package under systemd. clean-root runs it in a virtual machine.
set -eux
cd /opt
url=http://127.0.0.1:8080/
settings=/etc/qiguan/qiguan.toml

main_pid() { systemctl show --value --property=MainPID qiguan; }
until_serving() { timeout 120 bash -c 'until (: </dev/tcp/127.0.0.1/8080) 2>/dev/null; do sleep 1; done'; }
trap 'journalctl --no-pager --unit=qiguan' ERR

dpkg --install qiguan.deb
systemctl is-enabled qiguan
until_serving
node visit.mjs play $url
runuser -u qiguan -- qiguan admin grant visitor --config $settings
first=$(main_pid)
[[ $(stat -c %U "/proc/$first") == qiguan ]]
grep -E '^Max open files +1048576 ' "/proc/$first/limits"
grep -E '^Seccomp:\s+2' "/proc/$first/status"
systemd-analyze security --no-pager qiguan | tail -n 1

echo '# A note of the operator' >>$settings
dpkg-deb --raw-extract qiguan.deb newer
sed -i 's/^Version: .*/&+1/' newer/DEBIAN/control
dpkg-deb -Znone --build newer
dpkg --install newer.deb
until_serving
second=$(main_pid)
((second != first))
grep 'A note' $settings
[[ $(stat -c '%U %G %a' $settings) == 'root qiguan 640' ]]

kill -KILL "$second"
while [[ -e /proc/$second ]]; do sleep 1; done
until_serving
node visit.mjs recall $url

# The manual's own commands for a TLS proxy.
sed -n '/^domain=/,/^sudo systemctl/p' /usr/share/doc/qiguan/docs/operators/install.md | sed '1s/=.*/=localhost/' | bash -ex
until_serving
curl --silent --fail --insecure --retry 30 --retry-delay 2 --retry-all-errors https://localhost/readyz
NODE_EXTRA_CA_CERTS=/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt \
  node visit.mjs recall https://localhost/

dpkg --remove qiguan
[[ $(systemctl is-active qiguan) == inactive ]]
set +x
echo 'All went well'
