#!/bin/sh
# Builds a hub for an invented product in a scratch repository. Usage: demo.sh FOLDER
set -eu
examples=$(cd "$(dirname "$0")" && pwd)
scratch=${1:?Name the folder to build in.}

if [ -e "$scratch" ] && [ ! -e "$scratch/.git/hub-demo" ]; then
  echo "$scratch exists, and is not an earlier demo. Name another folder." >&2
  exit 2
fi
rm -rf "$scratch"
git init --quiet "$scratch"
cd "$scratch"
touch .git/hub-demo
unset HUB_DIR
export HUB_MODEL=off

mkdir -p tally/money
printf '[project]\nname = "tally"\ndescription = "Expenses for small teams"\n' >pyproject.toml
for module in export sync scanning approvals; do
  mkdir "tally/$module"
  echo "from tally.money import cents" >"tally/$module/service.py"
done
echo "from tally.sync import service" | tee -a tally/scanning/service.py >>tally/approvals/service.py
echo "PER_UNIT = 100" >tally/money/cents.py

run() {
  printf '\n$ hub %s\n' "$*"
  hub "$@" </dev/null
}

in_days() {
  python3 -c "import datetime as d; print(d.date.today() + d.timedelta($1))"
}

run init
run feature "CSV export" --code tally/export/service.py --status in-progress \
  --text "Download any report as a CSV file that an accountant can import."
run feature "Offline sync" --code tally/sync/service.py --status in-progress \
  --text "Expenses entered without a connection reach the server later, exactly once."
run feature "Receipt scanning" --code tally/scanning/service.py --status shipped \
  --text "Photograph a receipt, and get the amount, date and shop filled in."
run feature Approvals --code tally/approvals/service.py \
  --text "A manager approves or returns a report, and the employee is reimbursed."
run milestone v1 --text "The first release that we charge for." \
  --target-date "$(in_days 40)" \
  --feature csv-export --feature offline-sync --feature receipt-scanning --feature approvals

run feedback "$examples"/feedback/*.txt
run feedback "$examples/reviews.csv"
run bug "$examples/bugs/export-crash.md"
run bug "$examples/bugs/duplicate-sync.txt" --severity critical --feature offline-sync
run vision "$examples/vision.txt" --title "Expenses that file themselves" \
  --motivation "Typing is why reports come late." --tradeoff "It needs a feed from each bank."
run dispatch "$examples/planning.jsonl" | cut -c1-100

run decision "The last write wins" --feature offline-sync --status accepted \
  --date "$(in_days -60)" \
  --choice "When two devices edit an expense, the later edit replaces the earlier." \
  --why "It is the least work."
run decision "Merge edits field by field" --feature offline-sync \
  --context "A manager's approval erased an employee's corrected amount." \
  --choice "Each field keeps its own latest edit." --why "People edit different fields." \
  --alternative "Locking: it fails offline" --supersedes "The last write wins" \
  --answers "Who wins when two devices edit one expense?"
run accept "Merge edits field by field"
run decision "Export dates in UTC" --feature csv-export --why "The month must end at one instant."
run set offline-sync readiness.v1=blocked

run refresh architecture
run lint
run context

printf '\nThe hub is in %s/docs. Start at index.md, or run: hub -C %s serve\n' "$PWD" "$PWD"
