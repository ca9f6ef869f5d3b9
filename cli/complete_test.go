//go:build linux

package cli_test

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// Keys are typed into an interactive bash, whose script and word splitting
// stand between the user and what __complete prints.
func TestTabCompletesInBash(t *testing.T) {
	const library = "/usr/share/bash-completion/bash_completion"
	if _, err := os.Stat(library); err != nil {
		t.Skip("bash-completion is not installed")
	}
	lines := []struct{ typed, added string }{
		{"sw", "eep "},
		{"run heros-small-hetero-p", "ublished "},
		{"run tin", "y.yaml "},
		{"run tiny.yaml --set workload.lo", "ad="},
		{"run tiny.yaml --set=network.model=f", "low "},
		{"run tiny.yaml --set carbon.file=ti", "ny.yaml "},
		{"run tiny.yaml --detail series,li", "nks "},
		{"sweep tiny.yaml --vary scheduler=heros,pa", "ck "},
		{"sweep tiny.yaml --vary scheduler=heros,de", "ns"},
		{"sweep tiny.yaml --seeds t", ""},
		{"compare do", "ne/"},
		{"compare done --metric total_energy_kwh,response_p9", "9_s "},
	}
	keys := "source " + library + "\nsource <(greensim completion bash)\ngreensim run tiny.yaml --out done >/dev/null\n"
	var want string
	for _, line := range lines {
		keys += "greensim " + line.typed + "\t'\x01echo '\n" // after Tab, quote the line and print it
		want += "greensim " + line.typed + line.added + "\n"
	}
	bash := exec.Command("bash", "--norc", "-i")
	bash.Dir, bash.Stdin = t.TempDir(), strings.NewReader(keys)
	bash.Env = append(os.Environ(), "HOME="+bash.Dir, "HISTFILE=", "INPUTRC=/dev/null", "TERM=dumb")
	bash.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // or it would take the test's terminal
	writeTiny(t, bash.Dir)
	if got, err := bash.Output(); err != nil || string(got) != want {
		t.Errorf("%v: got\n%s\nwant\n%s", err, got, want)
	}
}
