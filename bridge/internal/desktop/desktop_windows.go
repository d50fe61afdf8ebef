package desktop

import (
	"path/filepath"
	"runtime"
	"strconv"

	"golang.org/x/sys/windows"
)

var (
	user32              = windows.NewLazySystemDLL("user32.dll")
	setForegroundWindow = user32.NewProc("SetForegroundWindow")
	attachThreadInput   = user32.NewProc("AttachThreadInput")
)

type win32 struct{}

func openSystem() system { return win32{} }

// front goes by the program's name: every Electron application has Chrome's window class.
func (win32) front() window {
	handle := windows.GetForegroundWindow()
	if handle == 0 {
		return window{}
	}
	return window{strconv.FormatUint(uint64(handle), 10), browserName.MatchString(programOf(handle))}
}

func programOf(handle windows.HWND) string {
	var id uint32
	_, _ = windows.GetWindowThreadProcessId(handle, &id) // no process has the id 0
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, id)
	if err != nil {
		return ""
	}
	defer windows.CloseHandle(process)
	path := make([]uint16, windows.MAX_LONG_PATH)
	length := uint32(len(path))
	if windows.QueryFullProcessImageName(process, 0, &path[0], &length) != nil {
		return ""
	}
	return filepath.Base(windows.UTF16ToString(path[:length]))
}

// activate joins the input queue of the window in front, since only that may hand the keyboard on.
func (win32) activate(w window) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	own := uintptr(windows.GetCurrentThreadId())
	if front, err := windows.GetWindowThreadProcessId(windows.GetForegroundWindow(), nil); err == nil {
		_, _, _ = attachThreadInput.Call(own, uintptr(front), 1)
		defer func() { _, _, _ = attachThreadInput.Call(own, uintptr(front), 0) }()
	}
	handle, _ := strconv.ParseUint(w.id, 10, 64) // from front
	_, _, _ = setForegroundWindow.Call(uintptr(handle))
}

func (win32) deafen() func() { return func() {} }

func (win32) close() {}
