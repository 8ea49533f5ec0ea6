import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Security;
import java.security.cert.X509Certificate;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cms.*;
import org.bouncycastle.cms.jcajce.*;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.operator.OutputAEADEncryptor;
import org.bouncycastle.operator.bc.BcDigestCalculatorProvider;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * Answers each line "OPERATION OPTIONS FOLDER", with tabs, by "ok" or an error. It works on the
 * folder's files key, pub, cert, content, message and out.
 */
public class BouncyCastleCmsPeer {
  private static PrivateKey statefulKey;

  private final Path folder;
  private final List<String> options;

  BouncyCastleCmsPeer(String options, String folder) {
    this.options = List.of(options.split(" "));
    this.folder = Path.of(folder);
  }

  public static void main(String[] arguments) throws Exception {
    Security.addProvider(new BouncyCastleProvider());
    var requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    for (String line; (line = requests.readLine()) != null; ) {
      String[] words = line.split("\t");
      try {
        var peer = new BouncyCastleCmsPeer(words[1], words[2]);
        switch (words[0]) {
          case "keygen" -> peer.generateStatefulKey();
          case "sign" -> peer.sign();
          case "verify" -> peer.verify();
          case "encrypt" -> peer.encrypt();
          case "decrypt" -> peer.decrypt();
          default -> throw new IllegalArgumentException(words[0]);
        }
        System.out.println("ok");
      } catch (Exception error) {
        System.out.println((error + ", from " + error.getCause()).replace('\n', ' '));
      }
    }
  }

  private byte[] read(String name) throws Exception {
    return Files.readAllBytes(folder.resolve(name));
  }

  private Object readPem(String name) throws Exception {
    try (var parser = new PEMParser(Files.newBufferedReader(folder.resolve(name)))) {
      return parser.readObject();
    }
  }

  private PrivateKey key() throws Exception {
    return new JcaPEMKeyConverter().setProvider("BC").getPrivateKey((PrivateKeyInfo) readPem("key"));
  }

  private X509Certificate certificate() throws Exception {
    var converter = new JcaX509CertificateConverter().setProvider("BC");
    return converter.getCertificate((X509CertificateHolder) readPem("cert"));
  }

  /** An HSS key, which stays in memory. */
  private void generateStatefulKey() throws Exception {
    var pair = KeyPairGenerator.getInstance("LMS", "BC").generateKeyPair();
    statefulKey = pair.getPrivate();
    Files.write(folder.resolve("pub"), pair.getPublic().getEncoded());
  }

  /** The first option is the algorithm. */
  private void sign() throws Exception {
    var generator = new CMSSignedDataGenerator();
    generator.addCertificate((X509CertificateHolder) readPem("cert"));
    boolean isStateful = options.contains("LMS");
    var info =
        new JcaSignerInfoGeneratorBuilder(new BcDigestCalculatorProvider())
            .setDirectSignature(options.contains("--no-attributes"));
    if (isStateful) info.setContentDigest(new AlgorithmIdentifier(CMSAlgorithm.SHA256));
    var signer = new JcaContentSignerBuilder(options.get(0)).setProvider("BC");
    generator.addSignerInfoGenerator(
        info.build(signer.build(isStateful ? statefulKey : key()), certificate()));
    var content = new CMSProcessableByteArray(read("content"));
    var message = generator.generate(content, options.contains("--attach"));
    Files.write(folder.resolve("message"), message.getEncoded());
  }

  private void verify() throws Exception {
    var message =
        options.contains("--attach")
            ? new CMSSignedData(read("message"))
            : new CMSSignedData(new CMSProcessableByteArray(read("content")), read("message"));
    var signer = message.getSignerInfos().iterator().next();
    var carried = message.getCertificates().getMatches(null).iterator().next();
    var verifier = new JcaSimpleSignerInfoVerifierBuilder().setProvider("BC").build(carried);
    if (!signer.getSID().match(carried) || !signer.verify(verifier)) {
      throw new CMSException("the signature is not valid");
    }
    Files.write(folder.resolve("out"), (byte[]) message.getSignedContent().getContent());
  }

  private void encrypt() throws Exception {
    var recipient = new JceKEMRecipientInfoGenerator(certificate(), CMSAlgorithm.AES256_WRAP);
    recipient.setProvider("BC");
    if (options.contains("hkdf")) recipient.setKDF(CMSAlgorithm.SHA256_HKDF);
    var content = new CMSProcessableByteArray(read("content"));
    var cipher = options.contains("cbc") ? CMSAlgorithm.AES256_CBC : CMSAlgorithm.AES256_GCM;
    var encryptor = new JceCMSContentEncryptorBuilder(cipher).setProvider("BC").build();
    byte[] message;
    if (options.contains("cbc")) {
      var generator = new CMSEnvelopedDataGenerator();
      generator.addRecipientInfoGenerator(recipient);
      message = generator.generate(content, encryptor).getEncoded();
    } else {
      var generator = new CMSAuthEnvelopedDataGenerator();
      generator.addRecipientInfoGenerator(recipient);
      message = generator.generate(content, (OutputAEADEncryptor) encryptor).getEncoded();
    }
    Files.write(folder.resolve("message"), message);
  }

  private void decrypt() throws Exception {
    var message = new CMSAuthEnvelopedData(read("message"));
    var recipient = message.getRecipientInfos().get(new JceKEMRecipientId(certificate()));
    var opener = new JceKEMAuthEnvelopedRecipient(key()).setProvider("BC");
    Files.write(folder.resolve("out"), recipient.getContent(opener));
  }
}
