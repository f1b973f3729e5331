from photobrowser.locations import real_folder


def test_a_tilde_is_the_home_folder_or_else_part_of_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "me"))
    monkeypatch.setenv("USERNAME", "me")
    assert real_folder("~/Pictures") == tmp_path.resolve() / "me" / "Pictures"
    assert real_folder("~Pictures") == tmp_path.resolve() / "~Pictures"
