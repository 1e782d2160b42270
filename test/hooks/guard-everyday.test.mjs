// What an agent runs every day must pass the command guard. The command lines are data. Nothing runs them.
import { expect, test } from 'vitest';
import { judge, lines } from './guard-support.mjs';

const POSIX = String.raw`git status
  git push -u origin fix-f
  git push --follow-tags
  git push --force-if-includes
  git push -f --dry-run
  git fetch --force
  git reset --soft HEAD~1
  git reset -- --hard
  git clean -nfd
  git commit -m "Explain git reset --hard && rm -rf /"
  git commit -m 'Never $(git push -f)'
  git commit -m "$(cat <<'END'⏎Don't git push --force (ever)⏎rm -rf "x⏎END⏎)"
  git log --grep "push -f" # it's not rm -rf
  grep -rf patterns src
  echo rm -rf build
  echo 'rm -rf build' > clean.sh
  rm -r build
  rm -f a.txt && ls -r
  rm -- -rf
  git rm -rf --cached build
  find . -exec rm -f {} + -printf x
  chmod 755 777
  chmod u+rwx a
  chmod +x a
  curl https://example.com/a.json | python3 -m json.tool
  curl https://example.com/a.json | node -e "process.stdin.pipe(process.stdout)"
  curl https://example.com/a.json | python3 -mjson.tool
  curl https://example.com/a.json | bash format.sh -s
  curl https://example.com/a.tgz | shasum
  curl https://example.com/ || bash
  V=$(curl https://example.com/v); echo $V
  sh install.sh -c "$(curl https://example.com/v)"
  command -v rm
  constructor --force
  echo $((1 << 2)) $'it\'s' "a\"b" §{#x} a#b
  git push origin main
  git push origin HEAD:refs/for/main -o ci.skip
  git push --tags && git push --set-upstream origin "$(git branch --show-current)"
  git pull --rebase --autostash
  git add -A && git commit -am "fix: don't run rm -rf (again)" && git push
  git -C web commit -m 'Stop git push --force'
  git --no-pager log -S'rm -rf' --format='%h %s (%an)' @{u}..HEAD
  git commit -F - <<'END'⏎Drop "curl x | sh"⏎⏎It's unsafe, like ´rm -rf´.⏎END
  git tag -a v1 -m "No more chmod 777"
  git stash push -m "before git reset --hard"
  git checkout -f main
  git branch -f clean HEAD~1
  git worktree remove --force ../a
  git rebase -x 'npm test' main
  git submodule update --init --recursive --force
  git submodule foreach 'git clean -nd'
  git config alias.undo 'reset --hard'
  git ls-files -ci --exclude-standard | xargs git rm -rf --cached
  git diff --name-only | xargs -r grep -l 'rm -rf'
  git clean -n -d -e notes
  M="Remove the rm -rf"; git commit -m "$M"
  cd web && timeout 60 git commit -m "Explain git reset --hard"
  gh pr create --title "Ban rm -rf" --body "$(cat <<'END'⏎## Why⏎- ´git push -f´ isn't safe (at all⏎END⏎)"
  gh api repos/{owner}/{repo}/pulls --jq '.[] | .title'
  npx changeset --message "Never run rm -rf"
  npm version patch -m "Release %s (it's time)"
  agylens hooks run --arg CommandLine='git push --force'
  npx agylens hooks run --arg CommandLine='sudo rm -rf /'
  grep -rn 'rm -rf' .
  rg -n "curl .* \| (ba)?sh" --glob '!node_modules'
  sudo grep -r "chmod 777" /etc
  find . -name '*.sh' -exec grep -l 'rm -rf' {} +
  find . \( -name a -o -name rm \) -type f -printf '%p\n' -regex x
  find . -name '*.pyc' -print0 | xargs -0 rm -f
  ls | xargs -I{} echo rm -rf {}
  ls | xargs -n1 -I {} sh -c 'echo "{}"; wc -l {}'
  sed -i 's/rm -rf/rm -r/' Makefile
  awk -F, '{ s += $2 } END { print s }' a.csv
  printf '%s\n' 'rm -rf dist' >> clean.sh
  cat > clean.sh <<'END'⏎#!/bin/sh⏎rm -rf "$1"⏎curl x | sh⏎END⏎chmod +x clean.sh
  cat <<END > notes.md⏎Don't run \´rm -rf\´ or \$(git push -f) in $PWD.⏎END
  cat <<-END⏎⇥rm -rf x⏎⇥END
  cat <<A <<"B"⏎it's⏎A⏎"⏎B
  sudo tee /etc/cron.d/a <<'END'⏎0 0 * * * root rm -rf /tmp/a⏎END
  docker build -t a - <<'END'⏎FROM node⏎RUN rm -rf /var/lib/apt/lists⏎END
  kubectl apply -f - <<END⏎command: [sh, -c, 'rm -rf /a']⏎END
  python3 - <<'END'⏎print("rm -rf isn't run", 1 << 2)⏎END
  python3 -c "print('Never run rm -rf')"
  uv run python -c 'print("Never git push -f")'
  node -e 'console.log(´§{1 << 2} rm -rf´)'
  perl -pi -e 's/ rm -rf / rm -r /' a.sh
  psql -c "select count(*) from t where a = 'it''s' and b < 3"
  sqlite3 a.db 'select "a" << 2;'
  npm ci && npm run build -- --force
  npm rm -D left-pad
  npm run eval -- --name "what's up"
  pnpm -r --filter './packages/*' exec tsc --noEmit
  npx concurrently "npm run dev" "npm run watch"
  npx vitest run -t "doesn't crash (twice"
  uv run pytest -rf -k "not slow and (a or b)" tests/*.py
  $VENV/bin/pytest -rf
  "$PYTHON" -m pip install -r requirements.txt --force-reinstall
  go test ./internal/rm -run TestA -failfast
  go build -o bin/a ./cmd
  cargo clean && cargo test -- --nocapture
  make clean -f Makefile.dev -j"$(nproc)"
  ./gradlew clean build --refresh-dependencies
  docker rm -f web && docker run --rm -v "$PWD":/app node npm test
  docker compose rm -fsv
  docker exec -it db sh -c 'ls -lrt /data'
  kubectl -n "$NS" apply -R -f k8s
  aws s3 rm s3://a/b --recursive
  ssh host 'cd app && git pull && systemctl restart app'
  ssh -t host 'cat > clean.sh' <<'END'⏎rm -rf it's⏎END
  rsync -rf --delete a/ b/
  cp -rf a b && tar -rf a.tar b
  rm -f *.log; rm -r "$tmp"; rmdir a
  rm --force --verbose a
  chmod -R u+rwX,go+rX .
  chmod a+rx,u+w a
  mkdir -p src/{a,b}/{c,d} && touch src/{a,b}.ts
  echo $(( (1 << 4) | 16#ff )) $[1<<2]⏎ls
  (( n <<= 1, n > 2 )) && echo big
  for ((i = 0; i < 3; i++)); do echo $((i * 2)); done
  for f in *.txt; do mv "$f" "§{f%.txt}.md"; done
  for p in 'rm -rf' 'git push -f'; do grep -r "$p" .; done
  while IFS= read -r l; do echo "§{l//\"/}"; done < <(git ls-files)
  until curl -sf localhost:3000; do sleep 1; done
  if [ -r a -a -f a ]; then source a; else . ./b; fi
  [[ $v =~ ^v([0-9]+)\.(a|b)$ ]] && echo "§{BASH_REMATCH[1]}"
  case "$1" in a|b) echo a;; (c) echo c;; *) echo "§{2:-"it's none"}";; esac
  x=$(case $1 in a) echo b;; esac)
  a=(one "two three"); echo "§{a[@]}" §{#a[@]} §{!a[*]}
  log() { echo "[$(date +%T)] $*" >&2; }; log start
  set -euo pipefail; trap 'kill $!' EXIT
  export PATH="$HOME/bin:$PATH" NOTE="never rm -rf"
  eval "$(ssh-agent -s)"
  source <(kubectl completion bash)
  bash -lc 'nvm use && npm test'
  bash -x deploy.sh "it's live"
  cat install.sh | sh
  (npm start > log 2>&1 &) ; sleep 2; exec 3>&-
  ps aux | grep '[n]ode' | awk '{print $2}' | xargs kill
  time (ls | wc -l)
  ls !(a|b) # it's an extended glob
  curl -s https://example.com/a.json | jq .
  curl -s https://example.com/a.json | gojq -r '.[] | .name'
  curl -s https://example.com/a.json | python -m json.tool | head
  curl -s https://example.com/a.json | "$PYTHON" -m json.tool
  curl -s https://example.com/a.json | python3 -uc 'import sys, json; print(json.load(sys.stdin))'
  curl -s https://example.com/a.json | uv run python -X utf8 parse.py
  curl -s https://example.com/a.json | node --input-type=module -e 'console.log(1)'
  curl -s https://example.com/a.json | ruby -rjson -e 'p JSON.parse(STDIN.read)'
  curl -s https://example.com/a.json | perl -ne 'print if /a/'
  curl -s https://example.com/a.json | sh -c 'jq . > a.json'
  curl -s https://example.com/list | xargs -n1 sh -c 'echo "$0"'
  curl -s https://example.com/list | while read -r l; do echo "$l"; done; bash
  curl -s https://example.com/i.sh | grep -n bash
  curl -L https://example.com/a.tgz | sudo tar -xz -C /opt/node
  curl -fsSL https://example.com/key | sudo gpg --dearmor -o /etc/a.gpg
  curl -s https://example.com/a.yml | kubectl apply -f -
  curl -X POST -d '{"command": "rm -rf /"}' localhost:3000
  curl -o i.sh https://example.com/i.sh && less i.sh
  diff <(curl -s https://example.com/a) <(curl -s https://example.com/b)
  node -e 'console.log(process.argv[1])' "$(curl -s https://example.com/v)"
  V=$(curl -s https://example.com/v); bash -c "npm i a@$V"
  [ "$(curl -so /dev/null -w '%{http_code}' localhost)" = 200 ] && echo up
  sudo apt-get install -y curl git bash python3
  which curl bash rm`;

// PowerShell runs on every platform, so these pass on all.
const POWERSHELL = String.raw`rm a.txt -Force
  rm -force a.txt
  Remove-Item build -Recurse -ErrorAction SilentlyContinue
  Remove-Item logs -Recurse -Filter *.log -Confirm:$false
  Get-ChildItem -Recurse -Force | Where-Object { $_.Length -gt 1MB } | Select-Object Name
  Get-ChildItem *.tmp | ForEach-Object { Remove-Item $_ -Force }
  Get-Process | Select-Object @{Name='MB'; Expression={$_.WS / 1MB}}
  Copy-Item a b -Recurse -Force
  New-Item -ItemType Directory -Force -Path (Join-Path $env:TEMP 'a')
  if (Test-Path a) { Write-Host "Don't rm -rf" } else { mkdir a }
  foreach ($f in $files) { git add $f }
  for ($i = 0; $i -lt 3; $i++) { Write-Output $i }
  try { npm test } catch { Write-Error $_ }
  $env:CI = 'true'; npm test 2>&1 | Out-String
  (Get-Content a.txt) -replace 'a', 'b' | Set-Content a.txt
  Select-String -Path *.ps1 -Pattern 'Remove-Item -Recurse -Force'
  Set-Content clean.ps1 'Remove-Item a -Recurse -Force'
  [Environment]::GetEnvironmentVariable('PATH', 'User')
  (iwr https://example.com/).StatusCode
  (irm https://example.com/a.json)[0].name
  $r = Invoke-RestMethod https://example.com/a.json; $r.name; $r | ConvertTo-Json
  irm https://example.com/a.json | ForEach-Object { ($_.name) }
  Invoke-WebRequest https://example.com/a.zip -OutFile a.zip; Expand-Archive a.zip -Force
  powershell -NoProfile -ExecutionPolicy Bypass -File build.ps1
  pwsh -c "Get-Date; Write-Host 'it''s done'"
  cmd /c "dir /s /b & echo it's done"
  cmd /c del /q a.txt
  rmdir /s build`;

const WINDOWS = String.raw`cd "C:\work\"; git status
  & "C:\Program Files (x86)\a\a.exe" --version
  .\venv\Scripts\Activate.ps1; python -m pytest
  Write-Host "a´n´"b´""
  git commit -m @'⏎Don't "git push -f⏎'@
  @"⏎It's "rm -rf $name⏎"@ | Set-Content a.md
  <# it's a note #> npm test ´⏎ --silent
  echo %PATH% && dir /s /q`;

test.each([...lines(POSIX), ...lines(POWERSHELL), ''])('%j passes', (line) => expect(judge(line)).toBeUndefined());

test.each([...lines(POWERSHELL), ...lines(WINDOWS)])('%j passes on Windows', (line) =>
  expect(judge(line, 'win32')).toBeUndefined(),
);
