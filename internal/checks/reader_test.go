package checks_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// prelude stops a script at its first failure, and wraps two programs.
const prelude = `set -e -o pipefail
trap 'echo "FAILED at line $LINENO: $(sed -n ${LINENO}p "$PAGE")" >&2' ERR

# A sweep is cut to one seed, and one on a cluster is waited for.
greensim() {
	local ours=()
	while [[ $# -gt 0 && $1 != -- ]]; do ours+=("$1"); shift; done
	if [[ ${ours[0]} = sweep ]]; then ours+=(--seeds 1); fi
	command greensim "${ours[@]}" "$@" || return
	if [[ ${ours[*]} =~ --on\ slurm\ --out\ ([^ ]+) ]]; then
		for _ in $(seq 300); do
			[[ $(squeue --me --noheader) ]] || break
			sleep 0.5
		done
		test -s "${BASH_REMATCH[1]}/runs.csv" || return
	fi
}

# A pattern that matches no test is a failure, and so is one that matches no benchmark.
go() {
	if [[ $1 != test ]]; then command go "$@"; return; fi
	local out
	out=$(command go "$@" 2>&1) || { echo "$out"; return 1; }
	echo "$out"
	[[ $out != *"no tests to run"* && ($* != *-bench* || $out = *ns/op*) ]] || return
}

source "$PAGE"
`

// skipUnlessAsked guards the tests that take minutes.
func skipUnlessAsked(t *testing.T) {
	if os.Getenv("GREENSIM_TEST_MANUAL") == "" {
		t.Skip("it takes minutes: set GREENSIM_TEST_MANUAL to yes, or to all to let nothing be skipped")
	}
}

// skipIfLacking looks for what the commands need. Without GREENSIM_TEST_SLURM
// nothing is submitted, so that no real cluster gets a test's jobs.
func skipIfLacking(t *testing.T, commands string) {
	skip := t.Skipf
	if os.Getenv("GREENSIM_TEST_MANUAL") == "all" {
		skip = t.Fatalf
	}
	for _, program := range regexp.MustCompile(`\b(bash|fish|git|jupyter|make|python3|tshark|zsh) `).FindAllString("bash git "+commands, -1) {
		if _, err := exec.LookPath(strings.TrimSpace(program)); err != nil {
			skip("%v", err)
		}
	}
	if strings.Contains(commands, "--on slurm") && os.Getenv("GREENSIM_TEST_SLURM") == "" {
		skip("GREENSIM_TEST_SLURM is not set")
	}
}

// follow runs commands as a reader would: in one shell, in an empty folder that
// has a copy of the source beside it. The reader has program, unless that is
// empty or the commands install their own.
func follow(t *testing.T, commands, program string) {
	skipIfLacking(t, commands)
	dir := t.TempDir()
	work, bin, source := filepath.Join(dir, "work"), filepath.Join(dir, "bin"), filepath.Join(dir, "greensim")
	page := filepath.Join(dir, "page.sh")
	err := errors.Join(os.Mkdir(work, 0o700), os.Mkdir(bin, 0o700), os.WriteFile(page, []byte(commands), 0o600))
	if program != "" && !strings.Contains(commands, "make install") {
		err = errors.Join(err, os.Symlink(program, filepath.Join(bin, "greensim")))
	}
	if strings.Contains(commands, "$SOURCE") || strings.Contains(commands, "../greensim") {
		err = errors.Join(err, copySource(source))
	}
	if err != nil {
		t.Fatal(err)
	}
	shell := exec.Command("bash", "-c", prelude)
	shell.Dir = work
	shell.Env = append(shell.Environ(), "PAGE="+page, "SOURCE="+source, "GOBIN="+bin,
		"PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
		"GOFLAGS="+os.Getenv("GOFLAGS")+" -trimpath", // so that every copy shares the build cache
		"SLURM_CONF="+os.Getenv("GREENSIM_TEST_SLURM"), "GREENSIM_TEST_MANUAL=", "ZDOTDIR="+dir, "IPYTHONDIR="+dir)
	if out, err := shell.CombinedOutput(); err != nil {
		t.Errorf("%v, after:\n%s", err, out[max(0, len(out)-2000):])
	}
}

// copySource makes a repository of the source as it stands, committed or not.
func copySource(to string) error {
	entries, err := os.ReadDir(root)
	if err = errors.Join(err, os.Mkdir(to, 0o700)); err != nil {
		return err
	}
	args := []string{"-R"}
	for _, entry := range entries {
		if !slices.Contains([]string{".git", "bin", "dist", "greensim", "greensim-results"}, entry.Name()) {
			args = append(args, filepath.Join(root, entry.Name()))
		}
	}
	commit := exec.Command("sh", "-c", `git init -q && git add . &&
		git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm source`)
	commit.Dir = to
	return errors.Join(exec.Command("cp", append(args, to)...).Run(), commit.Run())
}
