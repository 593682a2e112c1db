"""What Python's standard library does not offer on Windows."""

from __future__ import annotations

import ctypes
import os
import sys
from ctypes import byref
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPVOID, LPWSTR

if sys.platform == "win32":
    import msvcrt

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _security = ctypes.WinDLL("advapi32", use_last_error=True)
    _kernel.CreateFileW.restype = _kernel.GetCurrentProcess.restype = HANDLE

    _INVALID_HANDLE = HANDLE(-1).value
    _WRITE, _SHARE_READ, _CREATE_NEW, _NORMAL = 0x40000000, 1, 1, 0x80
    _TOKEN_QUERY, _TOKEN_USER = 8, 1
    _SDDL_REVISION = 1

    class _SecurityAttributes(ctypes.Structure):
        _fields_ = (("length", DWORD), ("descriptor", LPVOID), ("inherit_handle", BOOL))

    class _TokenUser(ctypes.Structure):
        """With room for the longest identifier, which the system puts after the structure."""

        _fields_ = (("sid", LPVOID), ("attributes", DWORD), ("room", ctypes.c_byte * 128))

    def is_console(descriptor: int) -> bool:
        """isatty() is true of every character device, NUL among them."""
        return bool(
            _kernel.GetConsoleMode(HANDLE(msvcrt.get_osfhandle(descriptor)), byref(DWORD()))
        )

    def create_private(path: str) -> int:
        """Create and open a file that no other user can open, from its first moment."""
        attributes, security = _SecurityAttributes(ctypes.sizeof(_SecurityAttributes)), LPVOID()
        rules = f"D:P(A;;FA;;;{_user()})"  # inherit nothing; allow all access to one user
        _check(
            _security.ConvertStringSecurityDescriptorToSecurityDescriptorW(
                rules, _SDDL_REVISION, byref(security), None
            )
        )
        try:
            attributes.descriptor = security
            handle = _kernel.CreateFileW(
                path, _WRITE, _SHARE_READ, byref(attributes), _CREATE_NEW, _NORMAL, None
            )
            _check(handle != _INVALID_HANDLE)
        finally:
            _kernel.LocalFree(security)
        return msvcrt.open_osfhandle(handle, os.O_WRONLY | os.O_NOINHERIT)

    def _user() -> str:
        """The user's identifier. The file's owner will not do: that may be a group."""
        token, user, text = HANDLE(), _TokenUser(), LPWSTR()
        process = HANDLE(_kernel.GetCurrentProcess())
        _check(_security.OpenProcessToken(process, _TOKEN_QUERY, byref(token)))
        try:
            size = ctypes.sizeof(user)
            _check(
                _security.GetTokenInformation(token, _TOKEN_USER, byref(user), size, byref(DWORD()))
            )
            _check(_security.ConvertSidToStringSidW(LPVOID(user.sid), byref(text)))
            return str(text.value)
        finally:
            _kernel.LocalFree(text)
            _kernel.CloseHandle(token)

    def _check(succeeded: int) -> None:
        if not succeeded:
            raise ctypes.WinError(ctypes.get_last_error())
