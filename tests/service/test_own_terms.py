def test_terms_hold_for_every_request(serve, tmp_path):
    terms = tmp_path / "terms.csv"
    terms.write_text("zorp,tomorrow\n")
    with serve(f"--terms={terms}") as service:
        terms.unlink()
        reply = service.ok("/tag?dct=03/04/2021&dct_format=%25d/%25m/%25Y", {"text": "Due zorp."})
        assert [each["period_start"] for each in reply["timexes"]] == ["2021-04-04T00:00:00"]
        assert "terms" in service.refusal("/tag?terms=other.csv", {"text": ""})
