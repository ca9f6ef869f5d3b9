package checks_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../.."

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(root + "/docs/*.md")
	texts := map[string]string{}
	for _, path := range append(paths, root+"/README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return texts
}

func TestLinksLeadSomewhere(t *testing.T) {
	all, link := pages(t), regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
	for path, text := range all {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s links to %s: %v", path, match[1], err)
			}
		}
		if page, ok := strings.CutPrefix(path, root+"/docs/"); ok && !strings.Contains(all[root+"/README.md"], "(docs/"+page+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
}

func TestNoCommandEscapesTheTest(t *testing.T) {
	var all strings.Builder
	for path, text := range pages(t) {
		all.WriteString(text)
		_, escaped := script(text, "")
		for _, line := range escaped {
			t.Errorf("%s: %q looks like a command, so its fence must be sh", path, line)
		}
	}
	for _, e := range exceptions {
		if !strings.Contains(all.String(), e.written) {
			t.Errorf("no page needs the exception for %q", e.written)
		}
	}
}

func TestEscapedCommandsAreSeen(t *testing.T) {
	for page, want := range map[string]int{
		"```text\ngreensim run x\n./mysim list\nA=b jupyter lab\nnewtool -r x\n```": 4,
		"```\n$ make\n```\n- item\n  ~~~bash\n  go build\n  ~~~":                    2,
		"```text\ngreensim: bad.yaml:2: unknown key\n```\n```go\ngo func() {}\n```": 0,
	} {
		if _, escaped := script(page, ""); len(escaped) != want {
			t.Errorf("found %q in %q", escaped, page)
		}
	}
}

func TestManualCommandsRun(t *testing.T) {
	skipUnlessAsked(t)
	program := filepath.Join(t.TempDir(), "greensim")
	if out, err := exec.Command("go", "build", "-trimpath", "-o", program, "greensim/cmd/greensim").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	all := pages(t)
	var fenced string
	for _, text := range all {
		fenced += strings.Join(regexp.MustCompile("(?ms)^```sh\n.*?^```").FindAllString(text, -1), "")
	}
	for path, text := range all {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			commands, _ := script(text, fenced)
			follow(t, commands, program)
		})
	}
}

func TestInstallsFromAnArchive(t *testing.T) {
	skipUnlessAsked(t)
	t.Parallel()
	follow(t, `make -C "$SOURCE" dist PLATFORMS="$(go env GOOS)/$(go env GOARCH)"
tar -xzf "$SOURCE"/dist/*.tar.gz
rm -rf "$SOURCE"
mv greensim-* ../unpacked
PATH=$PWD/../unpacked:$PATH
greensim version
greensim sweep heros-small --set duration=2s --out study
test -s study/runs.csv
go build -C ../unpacked/examples -o "$PWD/mysim"
./mysim topology hyperx
go test -C ../unpacked ./internal/checks -run Links`, "")
}

func TestInstallsFromAGitURL(t *testing.T) {
	skipUnlessAsked(t)
	t.Parallel()
	follow(t, `git clone "file://$SOURCE" ../clone
make -C ../clone install
commit=$(git -C ../clone rev-parse --short HEAD)
rm -rf "$SOURCE" ../clone
[[ $(greensim version) == *"$commit"* ]]
greensim sweep heros-small --set duration=2s --out study
test -s study/runs.csv`, "")
}
