// Bouncy Castle's side of test_bouncy_castle_x509.py: FOLDER..., each with ours.* and `algorithm`.
import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.Security;
import java.security.cert.CertPathValidator;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.util.Date;
import java.util.List;
import java.util.Set;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.operator.jcajce.JcaContentVerifierProviderBuilder;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;

public class BouncyCastleX509Peer {
  static final Date EARLIER = new Date(System.currentTimeMillis() - 3_600_000);
  static final Date LATER = new Date(System.currentTimeMillis() + 86_400_000);
  static final X500Name ROOT = new X500Name("O=Example,CN=Their root");

  static X509Certificate certificate(Path file) throws Exception {
    return (X509Certificate) CertificateFactory.getInstance("X.509", "BC")
        .generateCertificate(new ByteArrayInputStream(Files.readAllBytes(file)));
  }

  static void validateOurChain(Path folder) throws Exception {
    var chain =
        List.of(certificate(folder.resolve("ours.end")), certificate(folder.resolve("ours.sub")));
    var parameters =
        new PKIXParameters(Set.of(new TrustAnchor(certificate(folder.resolve("ours.root")), null)));
    parameters.setRevocationEnabled(false);
    CertPathValidator.getInstance("PKIX", "BC")
        .validate(
            CertificateFactory.getInstance("X.509", "BC").generateCertPath(chain), parameters);
  }

  static PKCS10CertificationRequest ourRequest(Path folder) throws Exception {
    var request = new PKCS10CertificationRequest(Files.readAllBytes(folder.resolve("ours.csr")));
    var verifier = new JcaContentVerifierProviderBuilder().setProvider("BC").build(
        request.getSubjectPublicKeyInfo());
    if (!request.isSignatureValid(verifier)) throw new SecurityException("the request's signature");
    return request;
  }

  static ContentSigner signer(String algorithm, KeyPair pair) throws Exception {
    return new JcaContentSignerBuilder(algorithm).setProvider("BC").build(pair.getPrivate());
  }

  /** Writes a root, a certificate for the request, a list that revokes that, and a request. */
  static void issue(Path folder, String algorithm, PKCS10CertificationRequest request)
      throws Exception {
    KeyPair pair = KeyPairGenerator.getInstance(algorithm, "BC").generateKeyPair();
    PublicKey key = pair.getPublic();
    var root = new X509v3CertificateBuilder(ROOT, BigInteger.ONE, EARLIER, LATER, ROOT,
        SubjectPublicKeyInfo.getInstance(key.getEncoded()))
                   .addExtension(Extension.basicConstraints, true, new BasicConstraints(true));
    var end = new X509v3CertificateBuilder(ROOT, BigInteger.TWO, EARLIER, LATER,
        request.getSubject(), request.getSubjectPublicKeyInfo());
    var list = new X509v2CRLBuilder(ROOT, EARLIER)
                   .setNextUpdate(LATER)
                   .addCRLEntry(BigInteger.TWO, EARLIER, CRLReason.keyCompromise);
    var own = new JcaPKCS10CertificationRequestBuilder(new X500Name("CN=Their request"), key);
    Files.write(folder.resolve("theirs.root"), root.build(signer(algorithm, pair)).getEncoded());
    Files.write(folder.resolve("theirs.end"), end.build(signer(algorithm, pair)).getEncoded());
    Files.write(folder.resolve("theirs.crl"), list.build(signer(algorithm, pair)).getEncoded());
    Files.write(folder.resolve("theirs.csr"), own.build(signer(algorithm, pair)).getEncoded());
  }

  public static void main(String[] folders) throws Exception {
    Security.addProvider(new BouncyCastleProvider());
    for (String name : folders) {
      System.out.println(name);
      Path folder = Path.of(name);
      validateOurChain(folder);
      issue(folder, Files.readString(folder.resolve("algorithm")), ourRequest(folder));
    }
  }
}
